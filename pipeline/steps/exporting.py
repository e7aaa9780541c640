"""Write the feed list as OPML, with the groups as folders."""

from pipeline.errors import PipelineError
from pipeline.feeds.opml import Outline, to_opml
from pipeline.files import write_text
from pipeline.steps.workspace import Workspace
from pipeline.text import counted, printable
from pipeline.treefile import load_tree


def export_list(workspace: Workspace) -> None:
    settings, console = workspace.settings, workspace.console
    path, saved = settings.file, settings.output / "blogs.json"
    if path.resolve() in (settings.feeds.resolve(), settings.store.resolve()):
        raise PipelineError(f"{path} is the feed list or the store; export to another file")
    if path.resolve().is_relative_to(settings.output.resolve()):
        raise PipelineError(
            f"{path} would put feed addresses under {settings.output}, which may be published; "
            "export to another folder"
        )
    tree = load_tree(saved) if saved.exists() else None
    if tree is None or not tree.sources:
        raise PipelineError(f"{saved} has no groups yet; run `python -m pipeline cluster` first")
    blogs = workspace.blogs()
    unfiled: dict[str, Outline] = {
        source.public_name: (label, printable(source.address))
        for source, _, label in blogs
        if source.address
    }
    if not unfiled:
        raise PipelineError(f"{settings.feeds} lists only local files, which OPML cannot name")
    exported = counted(len(unfiled), "feed")
    for source, *_ in blogs:
        if source.path:
            console.warn(f"Left out {source.written}: OPML cannot name a local file.")
    folders = []
    for group in tree.groups:
        names = [tree.sources[leaf] for leaf in group.members]
        if feeds := [unfiled.pop(name) for name in names if name in unfiled]:
            folders.append((group.name, feeds))
    write_text(path, to_opml(folders, list(unfiled.values())), mode=0o600)
    console.say(f"Wrote {exported} in {counted(len(folders), 'folder')} to {path}.")
