<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>The Rye Counter</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://the-rye-counter.example/</id>
  <link href="https://the-rye-counter.example/"/>
  <author><name>The Rye Counter</name></author>
  <updated>2026-12-20T11:00:00Z</updated>
  <entry>
    <title>Weirside Mill will close in spring</title>
    <id>https://the-rye-counter.example/weirside-mill-will-close-in-spring</id>
    <link href="https://the-rye-counter.example/weirside-mill-will-close-in-spring"/>
    <updated>2026-12-20T11:00:00Z</updated>
    <content>Weirside Mill, which has ground my rye flour for eleven years, will stop its stones in March. The miller is retiring and nobody has offered to take the lease.</content>
  </entry>
  <entry>
    <title>A spiced loaf for midwinter</title>
    <id>https://the-rye-counter.example/a-spiced-loaf-for-midwinter</id>
    <link href="https://the-rye-counter.example/a-spiced-loaf-for-midwinter"/>
    <updated>2026-12-20T17:50:00Z</updated>
    <content>Fennel, orange peel and treacle go into this sourdough. A pinch of yeast helps the heavy dough to rise.</content>
  </entry>
  <entry>
    <title>Sixteen hours of pumpernickel</title>
    <id>https://the-rye-counter.example/sixteen-hours-of-pumpernickel</id>
    <link href="https://the-rye-counter.example/sixteen-hours-of-pumpernickel"/>
    <updated>2026-12-13T16:30:00Z</updated>
    <content>The colour comes from a very low oven and a very long bake. The loaf has no crust to speak of.</content>
  </entry>
  <entry>
    <title>Crispbread from spare starter</title>
    <id>https://the-rye-counter.example/crispbread-from-spare-starter</id>
    <link href="https://the-rye-counter.example/crispbread-from-spare-starter"/>
    <updated>2026-12-07T21:25:00Z</updated>
    <content>Roll it as thin as you dare, prick it all over and bake it until dry. It keeps for months and is best with salted butter.</content>
  </entry>
  <entry>
    <title>Seeds in the dough</title>
    <id>https://the-rye-counter.example/seeds-in-the-dough</id>
    <link href="https://the-rye-counter.example/seeds-in-the-dough"/>
    <updated>2026-12-02T11:10:00Z</updated>
    <content>Soak sunflower and flax seeds first, or they steal water from the loaf. Toasting them is worth the extra pan.</content>
  </entry>
  <entry>
    <title>Scalded grain</title>
    <id>https://the-rye-counter.example/scalded-grain</id>
    <link href="https://the-rye-counter.example/scalded-grain"/>
    <updated>2026-11-26T10:15:00Z</updated>
    <content>Pouring boiling water over part of the flour makes a sweeter, moister bread. No sugar is needed.</content>
  </entry>
  <entry>
    <title>Flour from the windmill</title>
    <id>https://the-rye-counter.example/flour-from-the-windmill</id>
    <link href="https://the-rye-counter.example/flour-from-the-windmill"/>
    <updated>2026-11-19T11:20:00Z</updated>
    <content>Stoneground flour drinks more water than the supermarket kind. My usual recipe needed another forty grams.</content>
  </entry>
  <entry>
    <title>Wait a day before slicing</title>
    <id>https://the-rye-counter.example/wait-a-day-before-slicing</id>
    <link href="https://the-rye-counter.example/wait-a-day-before-slicing"/>
    <updated>2026-11-18T14:15:00Z</updated>
    <content>A dark rye loaf is gummy when it leaves the oven. Wrap the bread in a cloth and the crumb sets overnight.</content>
  </entry>
  <entry>
    <title>Rye is not wheat</title>
    <id>https://the-rye-counter.example/rye-is-not-wheat</id>
    <link href="https://the-rye-counter.example/rye-is-not-wheat"/>
    <updated>2026-11-11T17:30:00Z</updated>
    <content>Rye dough has little gluten, so kneading gets you nowhere. Stir it like mortar, smooth it into a tin and let the starter work.</content>
  </entry>
</feed>
