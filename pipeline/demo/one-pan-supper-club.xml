<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>One Pan Supper Club</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://one-pan-supper-club.example/</id>
  <link href="https://one-pan-supper-club.example/"/>
  <author><name>One Pan Supper Club</name></author>
  <updated>2026-12-17T07:15:00Z</updated>
  <entry>
    <title>Bread and butter pudding</title>
    <id>https://one-pan-supper-club.example/bread-and-butter-pudding</id>
    <link href="https://one-pan-supper-club.example/bread-and-butter-pudding"/>
    <updated>2026-12-17T07:15:00Z</updated>
    <content>Eggs, milk, sugar and yesterday's buns. Let it soak for an hour, then bake until the top is crisp.</content>
  </entry>
  <entry>
    <title>Focaccia for beginners</title>
    <id>https://one-pan-supper-club.example/focaccia-for-beginners</id>
    <link href="https://one-pan-supper-club.example/focaccia-for-beginners"/>
    <updated>2026-12-13T13:30:00Z</updated>
    <content>The dough is wet, oily and very hard to ruin. Let it rise in the tin, dimple it and add more salt than seems wise.</content>
  </entry>
  <entry>
    <title>Soda bread when the shop is shut</title>
    <id>https://one-pan-supper-club.example/soda-bread-when-the-shop-is-shut</id>
    <link href="https://one-pan-supper-club.example/soda-bread-when-the-shop-is-shut"/>
    <updated>2026-12-08T14:45:00Z</updated>
    <content>This recipe needs no kneading and no waiting. The loaf is out of the oven before the soup is ready.</content>
  </entry>
  <entry>
    <title>Dumplings for a stew</title>
    <id>https://one-pan-supper-club.example/dumplings-for-a-stew</id>
    <link href="https://one-pan-supper-club.example/dumplings-for-a-stew"/>
    <updated>2026-12-03T07:10:00Z</updated>
    <content>Rub butter into flour, add just enough water and drop spoonfuls on top. The steam does the rest.</content>
  </entry>
  <entry>
    <title>Pumpkin pie without a tin</title>
    <id>https://one-pan-supper-club.example/pumpkin-pie-without-a-tin</id>
    <link href="https://one-pan-supper-club.example/pumpkin-pie-without-a-tin"/>
    <updated>2026-11-29T09:20:00Z</updated>
    <content>Fold the pastry over the filling and bake it on a tray. Rough edges and a little sugar on the crust are the point.</content>
  </entry>
  <entry>
    <title>Pizza in a frying pan</title>
    <id>https://one-pan-supper-club.example/pizza-in-a-frying-pan</id>
    <link href="https://one-pan-supper-club.example/pizza-in-a-frying-pan"/>
    <updated>2026-11-22T07:30:00Z</updated>
    <content>Start the dough on the hob and finish it under the grill. A slow rise in the fridge gives it flavour.</content>
  </entry>
  <entry>
    <title>What stale bread is for</title>
    <id>https://one-pan-supper-club.example/what-stale-bread-is-for</id>
    <link href="https://one-pan-supper-club.example/what-stale-bread-is-for"/>
    <updated>2026-11-14T11:50:00Z</updated>
    <content>Tear up the end of a loaf, crust and all, and bake it with tomatoes and garlic. It is better than the fresh bread was.</content>
  </entry>
  <entry>
    <title>Flatbread in ten minutes</title>
    <id>https://one-pan-supper-club.example/flatbread-in-ten-minutes</id>
    <link href="https://one-pan-supper-club.example/flatbread-in-ten-minutes"/>
    <updated>2026-11-10T13:35:00Z</updated>
    <content>Mix flour, yoghurt and salt into a soft dough and cook it in a dry pan. No yeast and no oven are needed.</content>
  </entry>
</feed>
