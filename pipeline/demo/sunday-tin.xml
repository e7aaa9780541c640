<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Sunday Tin</title>
  <link>https://sunday-tin.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>A last sack of flour from Weirside Mill</title>
    <link>https://sunday-tin.example/a-last-sack-of-flour-from-weirside-mill</link>
    <pubDate>Sun, 20 Dec 2026 20:40:00 +0000</pubDate>
    <description>With Weirside Mill to close in March, I bought a sack of stone ground flour from the miller. The first bake was a plain tin loaf.</description>
  </item>
  <item>
    <title>Mince pies by the dozen</title>
    <link>https://sunday-tin.example/mince-pies-by-the-dozen</link>
    <pubDate>Fri, 18 Dec 2026 10:30:00 +0000</pubDate>
    <description>An egg yolk and a little orange zest make the pastry tender. I freeze them raw in the tin and bake a tray when people call.</description>
  </item>
  <item>
    <title>Gingerbread that stands up</title>
    <link>https://sunday-tin.example/gingerbread-that-stands-up</link>
    <pubDate>Fri, 11 Dec 2026 14:30:00 +0000</pubDate>
    <description>For a house you want a stiff dough with no raising agent. Trim the walls while they are still warm from the oven.</description>
  </item>
  <item>
    <title>Weigh your flour</title>
    <link>https://sunday-tin.example/weigh-your-flour</link>
    <pubDate>Tue, 08 Dec 2026 10:35:00 +0000</pubDate>
    <description>A cup of flour can be off by a quarter. Every recipe here is in grams, because dry cake is a sad thing.</description>
  </item>
  <item>
    <title>Shortbread needs three things</title>
    <link>https://sunday-tin.example/shortbread-needs-three-things</link>
    <pubDate>Fri, 04 Dec 2026 11:30:00 +0000</pubDate>
    <description>Flour, butter and sugar, in that order by weight. Chill the dough and bake it pale.</description>
  </item>
  <item>
    <title>Feeding the fruit cake</title>
    <link>https://sunday-tin.example/feeding-the-fruit-cake</link>
    <pubDate>Thu, 26 Nov 2026 07:05:00 +0000</pubDate>
    <description>It came out of the oven after four hours and now gets a spoon of brandy each week. The kitchen smells wonderful.</description>
  </item>
  <item>
    <title>Cinnamon buns for a slow morning</title>
    <link>https://sunday-tin.example/cinnamon-buns-for-a-slow-morning</link>
    <pubDate>Thu, 19 Nov 2026 14:45:00 +0000</pubDate>
    <description>This is a soft yeast dough, rich with milk and butter. Shape the buns at night and bake them before anyone is up.</description>
  </item>
  <item>
    <title>Why my sponge sank</title>
    <link>https://sunday-tin.example/why-my-sponge-sank</link>
    <pubDate>Tue, 17 Nov 2026 09:45:00 +0000</pubDate>
    <description>I opened the oven too early and the middle fell. The same recipe, left alone, rose perfectly.</description>
  </item>
  <item>
    <title>Apple cake with brown butter</title>
    <link>https://sunday-tin.example/apple-cake-with-brown-butter</link>
    <pubDate>Mon, 09 Nov 2026 18:10:00 +0000</pubDate>
    <description>Cook the butter until it smells of nuts, then beat in the sugar and eggs. Bake with plenty of sharp apples on top.</description>
  </item>
</channel>
</rss>
