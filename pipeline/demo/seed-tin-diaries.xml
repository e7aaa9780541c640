<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Seed Tin Diaries</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://seed-tin-diaries.example/</id>
  <link href="https://seed-tin-diaries.example/"/>
  <author><name>Seed Tin Diaries</name></author>
  <updated>2026-12-17T16:45:00Z</updated>
  <entry>
    <title>Choosing potatoes for flavour</title>
    <id>https://seed-tin-diaries.example/choosing-potatoes-for-flavour</id>
    <link href="https://seed-tin-diaries.example/choosing-potatoes-for-flavour"/>
    <updated>2026-12-17T16:45:00Z</updated>
    <content>The old varieties give a smaller harvest and catch blight first. I grow a row in the garden anyway, because nothing else tastes like them.</content>
  </entry>
  <entry>
    <title>Mice in the greenhouse</title>
    <id>https://seed-tin-diaries.example/mice-in-the-greenhouse</id>
    <link href="https://seed-tin-diaries.example/mice-in-the-greenhouse"/>
    <updated>2026-12-14T18:15:00Z</updated>
    <content>They dug up every broad bean and left the labels. The second sowing is on a shelf that hangs from the roof.</content>
  </entry>
  <entry>
    <title>Sowing onions early</title>
    <id>https://seed-tin-diaries.example/sowing-onions-early</id>
    <link href="https://seed-tin-diaries.example/sowing-onions-early"/>
    <updated>2026-12-06T12:05:00Z</updated>
    <content>Onions want a long season, so I sow them in trays in the greenhouse at midwinter. The seedlings look like grass for weeks.</content>
  </entry>
  <entry>
    <title>Leeks left to flower</title>
    <id>https://seed-tin-diaries.example/leeks-left-to-flower</id>
    <link href="https://seed-tin-diaries.example/leeks-left-to-flower"/>
    <updated>2026-12-03T17:40:00Z</updated>
    <content>Seed from leeks takes two seasons. I have replanted the best twelve in fresh soil and given them a mulch against the frost.</content>
  </entry>
  <entry>
    <title>Notes from the seed swap</title>
    <id>https://seed-tin-diaries.example/notes-from-the-seed-swap</id>
    <link href="https://seed-tin-diaries.example/notes-from-the-seed-swap"/>
    <updated>2026-11-25T13:55:00Z</updated>
    <content>I came home from the allotment hall with a purple kale and a climbing pea. Both will get a trial bed in spring.</content>
  </entry>
  <entry>
    <title>Squash will cross with anything</title>
    <id>https://seed-tin-diaries.example/squash-will-cross-with-anything</id>
    <link href="https://seed-tin-diaries.example/squash-will-cross-with-anything"/>
    <updated>2026-11-22T14:20:00Z</updated>
    <content>I saved seed without isolating the flowers and grew a warty, bitter crop. It made excellent compost.</content>
  </entry>
  <entry>
    <title>How old is too old?</title>
    <id>https://seed-tin-diaries.example/how-old-is-too-old</id>
    <link href="https://seed-tin-diaries.example/how-old-is-too-old"/>
    <updated>2026-11-14T21:15:00Z</updated>
    <content>Ten seeds on damp paper will tell you. My tomato seed from six years ago nearly all sprouted, while last year's parsnip did nothing.</content>
  </entry>
  <entry>
    <title>Shelling the runner beans</title>
    <id>https://seed-tin-diaries.example/shelling-the-runner-beans</id>
    <link href="https://seed-tin-diaries.example/shelling-the-runner-beans"/>
    <updated>2026-11-09T17:15:00Z</updated>
    <content>The pods have been drying in the shed since September. I keep seed from the best plants and the rest go into soup.</content>
  </entry>
</feed>
