<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Fork to Fork</title>
  <link>https://fork-to-fork.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Sprouts for the big dinner</title>
    <link>https://fork-to-fork.example/sprouts-for-the-big-dinner</link>
    <pubDate>Sat, 19 Dec 2026 08:20:00 +0000</pubDate>
    <description>The plants rocked in the wind, so I staked them and firmed the soil. With netting against the pigeons, the crop should just feed nine.</description>
  </item>
  <item>
    <title>Planning beds from the kitchen</title>
    <link>https://fork-to-fork.example/planning-beds-from-the-kitchen</link>
    <pubDate>Mon, 14 Dec 2026 13:45:00 +0000</pubDate>
    <description>We ran out of garlic and beans and could not give the courgettes away. Next year I will sow what we actually cook.</description>
  </item>
  <item>
    <title>Forcing rhubarb</title>
    <link>https://fork-to-fork.example/forcing-rhubarb</link>
    <pubDate>Mon, 07 Dec 2026 12:10:00 +0000</pubDate>
    <description>I heaped manure round the crown and put a bin over it. The first pink stems should be ready to harvest in February.</description>
  </item>
  <item>
    <title>Herbs that survive winter</title>
    <link>https://fork-to-fork.example/herbs-that-survive-winter</link>
    <pubDate>Thu, 03 Dec 2026 12:00:00 +0000</pubDate>
    <description>Thyme, sage and rosemary ask only for soil that drains. Parsley keeps growing in the greenhouse until spring.</description>
  </item>
  <item>
    <title>A glut of beetroot</title>
    <link>https://fork-to-fork.example/a-glut-of-beetroot</link>
    <pubDate>Wed, 25 Nov 2026 11:55:00 +0000</pubDate>
    <description>One short row sown in July gave forty roots. We have roasted them, pickled them and hidden them in a cake.</description>
  </item>
  <item>
    <title>Kale worth growing</title>
    <link>https://fork-to-fork.example/kale-worth-growing</link>
    <pubDate>Thu, 19 Nov 2026 12:55:00 +0000</pubDate>
    <description>Of the four kinds that I planted, the black one stands frost best. Its young leaves are tender enough for salad.</description>
  </item>
  <item>
    <title>Storing the harvest</title>
    <link>https://fork-to-fork.example/storing-the-harvest</link>
    <pubDate>Wed, 18 Nov 2026 11:35:00 +0000</pubDate>
    <description>Carrots keep in damp sand, potatoes in paper sacks and onions on a string. I check the shed weekly and compost anything soft.</description>
  </item>
  <item>
    <title>Leek and potato soup from the plot</title>
    <link>https://fork-to-fork.example/leek-and-potato-soup-from-the-plot</link>
    <pubDate>Fri, 13 Nov 2026 08:25:00 +0000</pubDate>
    <description>Everything but the butter came out of the garden this morning. Wash the leeks twice, because soil hides between the leaves.</description>
  </item>
</channel>
</rss>
