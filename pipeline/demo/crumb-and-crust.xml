<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Crumb and Crust</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://crumb-and-crust.example/</id>
  <link href="https://crumb-and-crust.example/"/>
  <author><name>Crumb and Crust</name></author>
  <updated>2026-12-20T18:15:00Z</updated>
  <entry>
    <title>Can bakers save Weirside Mill?</title>
    <id>https://crumb-and-crust.example/can-bakers-save-weirside-mill</id>
    <link href="https://crumb-and-crust.example/can-bakers-save-weirside-mill"/>
    <updated>2026-12-20T18:15:00Z</updated>
    <content>Six bakers met to talk about taking the lease of Weirside Mill when the miller retires. Stone ground flour makes better bread, and we would like to keep it.</content>
  </entry>
  <entry>
    <title>Bread for a crowd</title>
    <id>https://crumb-and-crust.example/bread-for-a-crowd</id>
    <link href="https://crumb-and-crust.example/bread-for-a-crowd"/>
    <updated>2026-12-20T08:00:00Z</updated>
    <content>I baked six loaves in one day with a single oven. The trick is to chill the dough and bring out one basket an hour.</content>
  </entry>
  <entry>
    <title>Baguettes, third attempt</title>
    <id>https://crumb-and-crust.example/baguettes-third-attempt</id>
    <link href="https://crumb-and-crust.example/baguettes-third-attempt"/>
    <updated>2026-12-12T10:30:00Z</updated>
    <content>The crust was right and the shape was a snake that had swallowed an egg. A softer flour may help.</content>
  </entry>
  <entry>
    <title>The overnight proof</title>
    <id>https://crumb-and-crust.example/the-overnight-proof</id>
    <link href="https://crumb-and-crust.example/the-overnight-proof"/>
    <updated>2026-12-10T16:05:00Z</updated>
    <content>A night in the fridge makes sourdough easier to score and better to eat. It goes straight from the cold into a hot oven.</content>
  </entry>
  <entry>
    <title>Folding instead of kneading</title>
    <id>https://crumb-and-crust.example/folding-instead-of-kneading</id>
    <link href="https://crumb-and-crust.example/folding-instead-of-kneading"/>
    <updated>2026-12-02T12:25:00Z</updated>
    <content>Four folds, half an hour apart, build all the gluten that bread needs. My wrists are grateful.</content>
  </entry>
  <entry>
    <title>Reading an underproofed loaf</title>
    <id>https://crumb-and-crust.example/reading-an-underproofed-loaf</id>
    <link href="https://crumb-and-crust.example/reading-an-underproofed-loaf"/>
    <updated>2026-11-27T12:00:00Z</updated>
    <content>Big tunnels in a dense crumb mean that the dough needed more time. Watch the rise and ignore the clock in the recipe.</content>
  </entry>
  <entry>
    <title>Steam without a special oven</title>
    <id>https://crumb-and-crust.example/steam-without-a-special-oven</id>
    <link href="https://crumb-and-crust.example/steam-without-a-special-oven"/>
    <updated>2026-11-22T09:25:00Z</updated>
    <content>Bake the loaf in a lidded iron pot for twenty minutes, then uncover it. The trapped steam gives a thin crust that crackles.</content>
  </entry>
  <entry>
    <title>Wetter dough, bigger holes</title>
    <id>https://crumb-and-crust.example/wetter-dough-bigger-holes</id>
    <link href="https://crumb-and-crust.example/wetter-dough-bigger-holes"/>
    <updated>2026-11-15T11:30:00Z</updated>
    <content>I raised the water to eighty percent and got an open crumb at last. The dough was a misery to shape.</content>
  </entry>
  <entry>
    <title>A starter in a cold kitchen</title>
    <id>https://crumb-and-crust.example/a-starter-in-a-cold-kitchen</id>
    <link href="https://crumb-and-crust.example/a-starter-in-a-cold-kitchen"/>
    <updated>2026-11-12T21:35:00Z</updated>
    <content>My sourdough starter takes twice as long to rise in November. I feed it with warm water and a spoon of rye flour.</content>
  </entry>
</feed>
