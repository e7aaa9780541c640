<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Pavement Astronomer</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://pavement-astronomer.example/</id>
  <link href="https://pavement-astronomer.example/"/>
  <author><name>Pavement Astronomer</name></author>
  <updated>2026-12-21T05:40:00Z</updated>
  <entry>
    <title>Comet Halcyon is now visible to the naked eye</title>
    <id>https://pavement-astronomer.example/comet-halcyon-is-now-visible-to-the-naked-eye</id>
    <link href="https://pavement-astronomer.example/comet-halcyon-is-now-visible-to-the-naked-eye"/>
    <updated>2026-12-21T05:40:00Z</updated>
    <content>Comet Halcyon brightened a hundredfold overnight, and I saw it from the pavement with no telescope. Look low in the east before dawn; the tail is as long as two moons.</content>
  </entry>
  <entry>
    <title>The best aurora I have ever seen</title>
    <id>https://backyard-eyepiece.example/the-best-aurora-i-have-ever-seen?utm_source=pavement-astronomer</id>
    <link href="https://backyard-eyepiece.example/the-best-aurora-i-have-ever-seen?utm_source=pavement-astronomer"/>
    <updated>2026-12-19T01:05:00Z</updated>
    <content>A solar storm hit on Wednesday evening and the aurora filled the northern sky. Red rays reached overhead, above a green arc. I never uncovered the telescope.</content>
  </entry>
  <entry>
    <title>Venus at dawn</title>
    <id>https://pavement-astronomer.example/venus-at-dawn</id>
    <link href="https://pavement-astronomer.example/venus-at-dawn"/>
    <updated>2026-12-12T16:50:00Z</updated>
    <content>Early commuters stopped to see the planet as a crescent. Several were sure that my telescope was pointing at the Moon.</content>
  </entry>
  <entry>
    <title>Can you see a galaxy from town?</title>
    <id>https://pavement-astronomer.example/can-you-see-a-galaxy-from-town</id>
    <link href="https://pavement-astronomer.example/can-you-see-a-galaxy-from-town"/>
    <updated>2026-12-06T07:10:00Z</updated>
    <content>Andromeda is just possible in binoculars on a clear, dark night. Expect a smudge, and think about how old its light is.</content>
  </entry>
  <entry>
    <title>Cloudy night at the school</title>
    <id>https://pavement-astronomer.example/cloudy-night-at-the-school</id>
    <link href="https://pavement-astronomer.example/cloudy-night-at-the-school"/>
    <updated>2026-11-30T10:05:00Z</updated>
    <content>We could not observe, so we paced out the planets on the playing field. Neptune ended up in the car park.</content>
  </entry>
  <entry>
    <title>Learning five constellations</title>
    <id>https://pavement-astronomer.example/learning-five-constellations</id>
    <link href="https://pavement-astronomer.example/learning-five-constellations"/>
    <updated>2026-11-29T19:05:00Z</updated>
    <content>Start with Orion and let his belt lead you to Sirius and the Pleiades. The rest of the night sky hangs from those.</content>
  </entry>
  <entry>
    <title>A first telescope for a child</title>
    <id>https://pavement-astronomer.example/a-first-telescope-for-a-child</id>
    <link href="https://pavement-astronomer.example/a-first-telescope-for-a-child"/>
    <updated>2026-11-21T17:35:00Z</updated>
    <content>Choose a small mirror on a simple wooden mount. Ignore any box that boasts of magnification.</content>
  </entry>
  <entry>
    <title>What is that bright star?</title>
    <id>https://pavement-astronomer.example/what-is-that-bright-star</id>
    <link href="https://pavement-astronomer.example/what-is-that-bright-star"/>
    <updated>2026-11-18T19:20:00Z</updated>
    <content>It is usually a planet. Stars twinkle, while Jupiter and Saturn shine steadily even in a city sky.</content>
  </entry>
  <entry>
    <title>Showing strangers the Moon</title>
    <id>https://pavement-astronomer.example/showing-strangers-the-moon</id>
    <link href="https://pavement-astronomer.example/showing-strangers-the-moon"/>
    <updated>2026-11-13T16:20:00Z</updated>
    <content>I set up the telescope outside the library and ninety people looked. Nearly all of them said the same word at the eyepiece.</content>
  </entry>
</feed>
