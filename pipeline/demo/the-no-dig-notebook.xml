<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>The No-Dig Notebook</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://the-no-dig-notebook.example/</id>
  <link href="https://the-no-dig-notebook.example/"/>
  <author><name>The No-Dig Notebook</name></author>
  <updated>2026-12-20T07:20:00Z</updated>
  <entry>
    <title>Weeding in December</title>
    <id>https://the-no-dig-notebook.example/weeding-in-december</id>
    <link href="https://the-no-dig-notebook.example/weeding-in-december"/>
    <updated>2026-12-20T07:20:00Z</updated>
    <content>Ten minutes with a hoe now saves an hour in April. Weeds keep growing in mild spells, long after the garlic has stopped.</content>
  </entry>
  <entry>
    <title>Green manure, cut down</title>
    <id>https://the-no-dig-notebook.example/green-manure-cut-down</id>
    <link href="https://the-no-dig-notebook.example/green-manure-cut-down"/>
    <updated>2026-12-11T21:40:00Z</updated>
    <content>The rye has kept the rain from packing the soil. I sheared it and left it lying as a mulch for the spring crops.</content>
  </entry>
  <entry>
    <title>Slugs in winter</title>
    <id>https://the-no-dig-notebook.example/slugs-in-winter</id>
    <link href="https://the-no-dig-notebook.example/slugs-in-winter"/>
    <updated>2026-12-06T14:20:00Z</updated>
    <content>They are all under the timber edging, waiting. Taking the boards away from the beds has saved more lettuce than any trap.</content>
  </entry>
  <entry>
    <title>Is manure worth the trouble?</title>
    <id>https://the-no-dig-notebook.example/is-manure-worth-the-trouble</id>
    <link href="https://the-no-dig-notebook.example/is-manure-worth-the-trouble"/>
    <updated>2026-12-03T15:15:00Z</updated>
    <content>Two beds of potatoes, one with manure and one with garden compost, gave almost the same harvest. I will stop begging at the stables.</content>
  </entry>
  <entry>
    <title>Broad beans under fleece</title>
    <id>https://the-no-dig-notebook.example/broad-beans-under-fleece</id>
    <link href="https://the-no-dig-notebook.example/broad-beans-under-fleece"/>
    <updated>2026-11-25T16:25:00Z</updated>
    <content>The autumn sowing is up. Fleece keeps off the worst frost and, more to the point, hides the seedlings from the pigeons.</content>
  </entry>
  <entry>
    <title>What the worms did</title>
    <id>https://the-no-dig-notebook.example/what-the-worms-did</id>
    <link href="https://the-no-dig-notebook.example/what-the-worms-did"/>
    <updated>2026-11-24T20:25:00Z</updated>
    <content>I cut a slice of soil from a bed that has not been dug for five years. It was full of worm channels and fine white roots.</content>
  </entry>
  <entry>
    <title>Leaves are free mulch</title>
    <id>https://the-no-dig-notebook.example/leaves-are-free-mulch</id>
    <link href="https://the-no-dig-notebook.example/leaves-are-free-mulch"/>
    <updated>2026-11-15T17:55:00Z</updated>
    <content>I collected twelve sacks of leaves from the street. In two years they will be leaf mould, the best thing I know for sowing seed.</content>
  </entry>
  <entry>
    <title>Cardboard and patience</title>
    <id>https://the-no-dig-notebook.example/cardboard-and-patience</id>
    <link href="https://the-no-dig-notebook.example/cardboard-and-patience"/>
    <updated>2026-11-12T10:10:00Z</updated>
    <content>A new bed needs no spade. Lay cardboard over the weeds, cover it with compost, and plant into it in spring.</content>
  </entry>
</feed>
