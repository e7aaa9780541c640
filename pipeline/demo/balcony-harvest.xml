<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Balcony Harvest</title>
  <link>https://balcony-harvest.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Waxwings ate all my berries</title>
    <link>https://balcony-harvest.example/waxwings-ate-all-my-berries</link>
    <pubDate>Sun, 20 Dec 2026 15:20:00 +0000</pubDate>
    <description>A flock of waxwings found the potted rowan and took the berries in ten minutes. I am told this is an irruption, and I forgive them.</description>
  </item>
  <item>
    <title>Five packets, no more</title>
    <link>https://balcony-harvest.example/five-packets-no-more</link>
    <pubDate>Sat, 19 Dec 2026 18:25:00 +0000</pubDate>
    <description>My seed order is dwarf beans, chard, basil, lettuce and one tomato. A balcony punishes ambition, so I sow only what we eat.</description>
  </item>
  <item>
    <title>Overwintering a chilli</title>
    <link>https://balcony-harvest.example/overwintering-a-chilli</link>
    <pubDate>Tue, 15 Dec 2026 15:40:00 +0000</pubDate>
    <description>I pruned the plant to a stump and brought it indoors. Water it rarely and it will fruit weeks ahead of any seedling.</description>
  </item>
  <item>
    <title>Pea shoots on the sill</title>
    <link>https://balcony-harvest.example/pea-shoots-on-the-sill</link>
    <pubDate>Sat, 05 Dec 2026 14:50:00 +0000</pubDate>
    <description>Sow dried peas thickly in a tray of soil and cut them in a fortnight. It is the only crop that likes my kitchen in December.</description>
  </item>
  <item>
    <title>Pots freeze faster than beds</title>
    <link>https://balcony-harvest.example/pots-freeze-faster-than-beds</link>
    <pubDate>Tue, 01 Dec 2026 20:00:00 +0000</pubDate>
    <description>A frost that a garden shrugs off can kill roots in a container. I have pushed the pots against the wall and wrapped them in fleece.</description>
  </item>
  <item>
    <title>A wormery for a small flat</title>
    <link>https://balcony-harvest.example/a-wormery-for-a-small-flat</link>
    <pubDate>Fri, 27 Nov 2026 09:15:00 +0000</pubDate>
    <description>Peelings go in at the top and compost comes out of the bottom. It does not smell, and the worms have yet to escape.</description>
  </item>
  <item>
    <title>Garlic in a bucket</title>
    <link>https://balcony-harvest.example/garlic-in-a-bucket</link>
    <pubDate>Sat, 21 Nov 2026 16:20:00 +0000</pubDate>
    <description>Eight cloves fit in one builder's bucket with holes drilled in it. Garlic needs a cold spell, so it stays outside all winter.</description>
  </item>
  <item>
    <title>The last tomatoes</title>
    <link>https://balcony-harvest.example/the-last-tomatoes</link>
    <pubDate>Wed, 18 Nov 2026 15:15:00 +0000</pubDate>
    <description>I picked the green tomatoes and pulled up the plants. Their old compost, with the roots shaken out, will do for bulbs.</description>
  </item>
  <item>
    <title>Salad in a window box</title>
    <link>https://balcony-harvest.example/salad-in-a-window-box</link>
    <pubDate>Wed, 11 Nov 2026 21:20:00 +0000</pubDate>
    <description>Winter lettuce and rocket are still growing in two pots by the door. I harvest a few leaves at a time and the plants keep going.</description>
  </item>
</channel>
</rss>
