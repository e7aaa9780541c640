<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Loaded Touring</title>
  <link>https://loaded-touring.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Maps on the kitchen floor</title>
    <link>https://loaded-touring.example/maps-on-the-kitchen-floor</link>
    <pubDate>Fri, 18 Dec 2026 19:40:00 +0000</pubDate>
    <description>Next summer's route crosses four passes in a week. I have started riding the local hill with tins of beans in my panniers.</description>
  </item>
  <item>
    <title>Wide tyres for rough roads</title>
    <link>https://loaded-touring.example/wide-tyres-for-rough-roads</link>
    <pubDate>Sat, 12 Dec 2026 20:35:00 +0000</pubDate>
    <description>Softer tyres are no slower on broken tarmac, and they open up the gravel routes. I have had fewer punctures too.</description>
  </item>
  <item>
    <title>Breaking in a leather saddle</title>
    <link>https://loaded-touring.example/breaking-in-a-leather-saddle</link>
    <pubDate>Wed, 09 Dec 2026 10:50:00 +0000</pubDate>
    <description>They said that it would take five hundred miles. It took a thousand, and now I would not ride anything else.</description>
  </item>
  <item>
    <title>Bikes on trains</title>
    <link>https://loaded-touring.example/bikes-on-trains</link>
    <pubDate>Fri, 04 Dec 2026 08:50:00 +0000</pubDate>
    <description>Book the space, take off the panniers and be at the right end of the platform. The ride is the easy part of any tour.</description>
  </item>
  <item>
    <title>A broken spoke, far from a shop</title>
    <link>https://loaded-touring.example/a-broken-spoke-far-from-a-shop</link>
    <pubDate>Sun, 29 Nov 2026 13:55:00 +0000</pubDate>
    <description>I slackened its neighbours until the wheel cleared the brakes. It carried me forty miles to the next town.</description>
  </item>
  <item>
    <title>Lower gears, happier knees</title>
    <link>https://loaded-touring.example/lower-gears-happier-knees</link>
    <pubDate>Mon, 23 Nov 2026 12:40:00 +0000</pubDate>
    <description>A loaded bike on a steep climb needs a tiny chainring. I can now pedal at walking pace, and often do.</description>
  </item>
  <item>
    <title>What I carry in November</title>
    <link>https://loaded-touring.example/what-i-carry-in-november</link>
    <pubDate>Sat, 14 Nov 2026 21:45:00 +0000</pubDate>
    <description>Two panniers hold the tent, the stove and a warmer sleeping bag. Tools, a pump and spare tubes live under the saddle.</description>
  </item>
  <item>
    <title>Three days along the coast</title>
    <link>https://loaded-touring.example/three-days-along-the-coast</link>
    <pubDate>Fri, 13 Nov 2026 13:05:00 +0000</pubDate>
    <description>We rode a hundred and sixty miles with the wind behind us for nine of them. The route follows quiet roads and one very muddy track.</description>
  </item>
</channel>
</rss>
