<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Laminated</title>
  <link>https://laminated.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Panettone defeated me again</title>
    <link>https://laminated.example/panettone-defeated-me-again</link>
    <pubDate>Sat, 19 Dec 2026 17:20:00 +0000</pubDate>
    <description>Three days of feeding the starter, and the loaf fell out of its case as it cooled. The crumb was lovely, what we could gather of it.</description>
  </item>
  <item>
    <title>My oven lies</title>
    <link>https://laminated.example/my-oven-lies</link>
    <pubDate>Mon, 14 Dec 2026 15:15:00 +0000</pubDate>
    <description>A cheap thermometer showed it running twenty degrees cool. That explains a year of pale crusts and leaking croissants.</description>
  </item>
  <item>
    <title>Pear tart, upside down</title>
    <link>https://laminated.example/pear-tart-upside-down</link>
    <pubDate>Wed, 09 Dec 2026 17:25:00 +0000</pubDate>
    <description>Cook the pears in caramel, tuck the pastry over them and bake. Turning it out takes more nerve than skill.</description>
  </item>
  <item>
    <title>Brioche takes its time</title>
    <link>https://laminated.example/brioche-takes-its-time</link>
    <pubDate>Tue, 01 Dec 2026 17:35:00 +0000</pubDate>
    <description>Knead until the gluten is strong, and only then add the butter. So much sugar slows the yeast, so allow a long rise.</description>
  </item>
  <item>
    <title>Choux by feel</title>
    <link>https://laminated.example/choux-by-feel</link>
    <pubDate>Sun, 29 Nov 2026 21:10:00 +0000</pubDate>
    <description>Add the last egg a spoonful at a time, whatever the recipe says. The dough should hang from the spoon in a point.</description>
  </item>
  <item>
    <title>No more soggy tarts</title>
    <link>https://laminated.example/no-more-soggy-tarts</link>
    <pubDate>Sat, 21 Nov 2026 21:45:00 +0000</pubDate>
    <description>Bake the pastry case blind until it is golden, then brush it with egg. A hot tray in the oven helps too.</description>
  </item>
  <item>
    <title>Rough puff on a weeknight</title>
    <link>https://laminated.example/rough-puff-on-a-weeknight</link>
    <pubDate>Sat, 14 Nov 2026 13:05:00 +0000</pubDate>
    <description>Grate frozen butter into the flour, add water and fold four times. The pastry rises nearly as well as the real thing.</description>
  </item>
  <item>
    <title>Cold butter, calm baker</title>
    <link>https://laminated.example/cold-butter-calm-baker</link>
    <pubDate>Fri, 13 Nov 2026 18:55:00 +0000</pubDate>
    <description>Croissant dough fails when the butter melts or shatters. I rest it in the fridge after every fold.</description>
  </item>
</channel>
</rss>
