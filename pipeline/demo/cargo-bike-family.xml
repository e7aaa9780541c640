<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Cargo Bike Family</title>
  <link>https://cargo-bike-family.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Over the aqueduct on the reopened towpath</title>
    <link>https://cargo-bike-family.example/over-the-aqueduct-on-the-reopened-towpath</link>
    <pubDate>Sun, 20 Dec 2026 17:45:00 +0000</pubDate>
    <description>We took the cargo bike along the reopened canal towpath. The barriers at the aqueduct are gone, so the children stayed aboard for the whole ride.</description>
  </item>
  <item>
    <title>Bringing the tree home</title>
    <link>https://cargo-bike-family.example/bringing-the-tree-home</link>
    <pubDate>Sat, 19 Dec 2026 14:30:00 +0000</pubDate>
    <description>A six-foot fir fits on a cargo bike if you strap it to the frame. We took the long route so that everyone could see.</description>
  </item>
  <item>
    <title>Studded tyres</title>
    <link>https://cargo-bike-family.example/studded-tyres</link>
    <pubDate>Tue, 15 Dec 2026 15:35:00 +0000</pubDate>
    <description>They sound like frying bacon and grip on sheet ice. We have not missed a ride to school since I fitted them.</description>
  </item>
  <item>
    <title>Asking for a safer junction</title>
    <link>https://cargo-bike-family.example/asking-for-a-safer-junction</link>
    <pubDate>Wed, 09 Dec 2026 16:20:00 +0000</pubDate>
    <description>Forty families rode to the town hall together. The council has promised to count the traffic on our road.</description>
  </item>
  <item>
    <title>A rear puncture, with passengers</title>
    <link>https://cargo-bike-family.example/a-rear-puncture-with-passengers</link>
    <pubDate>Wed, 02 Dec 2026 21:35:00 +0000</pubDate>
    <description>Getting that wheel off means undoing the chain and the motor cable. I patched the tube in place while the children gave advice.</description>
  </item>
  <item>
    <title>Her first gears</title>
    <link>https://cargo-bike-family.example/her-first-gears</link>
    <pubDate>Sat, 28 Nov 2026 16:25:00 +0000</pubDate>
    <description>Our eldest has moved up to a bike with bigger wheels. She rode the whole cycle lane changing gear for the fun of it.</description>
  </item>
  <item>
    <title>Battery range in the cold</title>
    <link>https://cargo-bike-family.example/battery-range-in-the-cold</link>
    <pubDate>Tue, 24 Nov 2026 17:00:00 +0000</pubDate>
    <description>The motor gives up a quarter of its miles in winter. I charge the battery indoors and pedal harder on the flat.</description>
  </item>
  <item>
    <title>Heavy bikes need good brakes</title>
    <link>https://cargo-bike-family.example/heavy-bikes-need-good-brakes</link>
    <pubDate>Mon, 16 Nov 2026 19:10:00 +0000</pubDate>
    <description>Fully loaded we weigh as much as a small pony. The pads last about six hundred miles on our hill.</description>
  </item>
  <item>
    <title>The school run by bike</title>
    <link>https://cargo-bike-family.example/the-school-run-by-bike</link>
    <pubDate>Tue, 10 Nov 2026 20:20:00 +0000</pubDate>
    <description>Two children and their bags fit in the box. We ride past the queue of traffic and park at the gate.</description>
  </item>
</channel>
</rss>
