<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Feeder Watch</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://feeder-watch.example/</id>
  <link href="https://feeder-watch.example/"/>
  <author><name>Feeder Watch</name></author>
  <updated>2026-12-20T13:10:00Z</updated>
  <entry>
    <title>Waxwings have arrived, sixty in one rowan tree</title>
    <id>https://feeder-watch.example/waxwings-have-arrived-sixty-in-one-rowan-tree</id>
    <link href="https://feeder-watch.example/waxwings-have-arrived-sixty-in-one-rowan-tree"/>
    <updated>2026-12-20T13:10:00Z</updated>
    <content>A flock of sixty waxwings stripped the rowan berries outside the library this morning. It is the first irruption in nine winters, and more birds are crossing the sea.</content>
  </entry>
  <entry>
    <title>My garden list for the year</title>
    <id>https://feeder-watch.example/my-garden-list-for-the-year</id>
    <link href="https://feeder-watch.example/my-garden-list-for-the-year"/>
    <updated>2026-12-18T17:20:00Z</updated>
    <content>Thirty-four species, counting the heron on the shed. The best was a brambling among the finches, seen without binoculars.</content>
  </entry>
  <entry>
    <title>Water in a freeze</title>
    <id>https://feeder-watch.example/water-in-a-freeze</id>
    <link href="https://feeder-watch.example/water-in-a-freeze"/>
    <updated>2026-12-15T11:40:00Z</updated>
    <content>Birds must bathe to keep their feathers warm. I thaw the dish each morning and the thrushes are queuing by eight.</content>
  </entry>
  <entry>
    <title>A blackcap that stayed</title>
    <id>https://feeder-watch.example/a-blackcap-that-stayed</id>
    <link href="https://feeder-watch.example/a-blackcap-that-stayed"/>
    <updated>2026-12-05T09:10:00Z</updated>
    <content>Most of the species migrate south, but this male is guarding the fat balls. He even chases the robin.</content>
  </entry>
  <entry>
    <title>Put up nest boxes now</title>
    <id>https://feeder-watch.example/put-up-nest-boxes-now</id>
    <link href="https://feeder-watch.example/put-up-nest-boxes-now"/>
    <updated>2026-12-04T14:40:00Z</updated>
    <content>Birds inspect them all winter, and wrens roost in them on cold nights. Face the hole away from the wind.</content>
  </entry>
  <entry>
    <title>Redwings on the holly</title>
    <id>https://feeder-watch.example/redwings-on-the-holly</id>
    <link href="https://feeder-watch.example/redwings-on-the-holly"/>
    <updated>2026-11-27T09:15:00Z</updated>
    <content>A flock of thirty stripped the berries in two days. Look for the pale eyebrow and the rust under the wing.</content>
  </entry>
  <entry>
    <title>The sparrowhawk calls</title>
    <id>https://feeder-watch.example/the-sparrowhawk-calls</id>
    <link href="https://feeder-watch.example/the-sparrowhawk-calls"/>
    <updated>2026-11-23T15:10:00Z</updated>
    <content>The tits gave one thin alarm and the hedge went silent. She is a beautiful bird, and she has to feed too.</content>
  </entry>
  <entry>
    <title>Clean your feeders</title>
    <id>https://feeder-watch.example/clean-your-feeders</id>
    <link href="https://feeder-watch.example/clean-your-feeders"/>
    <updated>2026-11-17T18:00:00Z</updated>
    <content>A fluffed-up greenfinch means that disease is about. Scrub every perch weekly and move the feeders round the garden.</content>
  </entry>
  <entry>
    <title>Sunflower hearts win</title>
    <id>https://feeder-watch.example/sunflower-hearts-win</id>
    <link href="https://feeder-watch.example/sunflower-hearts-win"/>
    <updated>2026-11-13T18:05:00Z</updated>
    <content>I offered four foods side by side for a week. The finches emptied one feeder and ignored the rest.</content>
  </entry>
</feed>
