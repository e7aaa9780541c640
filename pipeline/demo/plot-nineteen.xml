<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Plot Nineteen</title>
  <link>https://plot-nineteen.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Parsnips after a freeze</title>
    <link>https://plot-nineteen.example/parsnips-after-a-freeze</link>
    <pubDate>Sun, 20 Dec 2026 19:20:00 +0000</pubDate>
    <description>A week of frost has made the parsnips properly sweet. The soil was so hard that I had to harvest them with a crowbar.</description>
  </item>
  <item>
    <title>Pruning the old apple tree</title>
    <link>https://plot-nineteen.example/pruning-the-old-apple-tree</link>
    <pubDate>Sat, 12 Dec 2026 21:00:00 +0000</pubDate>
    <description>I took out three crossing branches and stopped there. Hard pruning in winter only brings a thicket of shoots in summer.</description>
  </item>
  <item>
    <title>Drawing next year's beds</title>
    <link>https://plot-nineteen.example/drawing-next-years-beds</link>
    <pubDate>Sun, 06 Dec 2026 09:05:00 +0000</pubDate>
    <description>Potatoes move to the top of the plot, and the brassicas follow the beans. Rotating crops is mostly an excuse to sit indoors with a seed catalogue.</description>
  </item>
  <item>
    <title>Pigeons one, kale nil</title>
    <link>https://plot-nineteen.example/pigeons-one-kale-nil</link>
    <pubDate>Tue, 01 Dec 2026 15:25:00 +0000</pubDate>
    <description>I left a gap in the netting and the pigeons stripped the kale to its ribs. The plants should sprout again by spring if the roots are sound.</description>
  </item>
  <item>
    <title>A shed roof in a gale</title>
    <link>https://plot-nineteen.example/a-shed-roof-in-a-gale</link>
    <pubDate>Sun, 29 Nov 2026 19:00:00 +0000</pubDate>
    <description>Half the felt blew into the next allotment. My neighbour held the ladder and was paid in parsnips.</description>
  </item>
  <item>
    <title>Leeks, at last</title>
    <link>https://plot-nineteen.example/leeks-at-last</link>
    <pubDate>Thu, 19 Nov 2026 13:40:00 +0000</pubDate>
    <description>I lifted the first leeks today, thin but free of rust. Next year I will sow the seed in March and give the seedlings more room.</description>
  </item>
  <item>
    <title>Turning the compost</title>
    <link>https://plot-nineteen.example/turning-the-compost</link>
    <pubDate>Mon, 16 Nov 2026 09:05:00 +0000</pubDate>
    <description>The left bin has finally rotted down into something dark and crumbly. I barrowed six loads of compost onto the empty beds and will let the worms do the digging.</description>
  </item>
  <item>
    <title>Garlic in before the frost</title>
    <link>https://plot-nineteen.example/garlic-in-before-the-frost</link>
    <pubDate>Tue, 10 Nov 2026 08:55:00 +0000</pubDate>
    <description>Two rows of hardneck garlic went into the bed where the beans were. The soil was still warm enough to work, so the cloves should root before the frost arrives.</description>
  </item>
</channel>
</rss>
