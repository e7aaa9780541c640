
const data = JSON.parse(document.getElementById("trees").textContent);
for (const figure of document.querySelectorAll("figure[data-tree]")) new LiveTree(figure, data[figure.dataset.tree], () => {});
