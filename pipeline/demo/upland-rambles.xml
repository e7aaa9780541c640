<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Upland Rambles</title>
  <link>https://upland-rambles.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>The best aurora I have ever seen</title>
    <link>https://backyard-eyepiece.example/the-best-aurora-i-have-ever-seen?utm_source=upland-rambles</link>
    <pubDate>Fri, 18 Dec 2026 22:05:00 +0000</pubDate>
    <description>A solar storm hit on Wednesday evening and the aurora filled the northern sky. Red rays reached overhead, above a green arc. I never uncovered the telescope.</description>
  </item>
  <item>
    <title>An owl on the walk down</title>
    <link>https://upland-rambles.example/an-owl-on-the-walk-down</link>
    <pubDate>Fri, 11 Dec 2026 07:35:00 +0000</pubDate>
    <description>A barn owl was hunting along the wall at dusk. It passed so close that I should have heard its wings, and did not.</description>
  </item>
  <item>
    <title>Where the curlews went</title>
    <link>https://upland-rambles.example/where-the-curlews-went</link>
    <pubDate>Mon, 07 Dec 2026 12:05:00 +0000</pubDate>
    <description>The moor is silent without them. They winter on the estuary mud with the other waders and return to breed in March.</description>
  </item>
  <item>
    <title>Snow buntings by the cairn</title>
    <link>https://upland-rambles.example/snow-buntings-by-the-cairn</link>
    <pubDate>Mon, 30 Nov 2026 12:40:00 +0000</pubDate>
    <description>Six small birds were feeding on grass seed at the edge of a drift. In flight their plumage flashes white.</description>
  </item>
  <item>
    <title>A hen harrier, briefly</title>
    <link>https://upland-rambles.example/a-hen-harrier-briefly</link>
    <pubDate>Sun, 29 Nov 2026 17:55:00 +0000</pubDate>
    <description>A grey male crossed the moor with his wings held high. I had the binoculars on him for ten seconds.</description>
  </item>
  <item>
    <title>The dipper sings in winter</title>
    <link>https://upland-rambles.example/the-dipper-sings-in-winter</link>
    <pubDate>Mon, 23 Nov 2026 21:25:00 +0000</pubDate>
    <description>It perched on a stone in the stream and sang over the water. Few other species hold a territory now.</description>
  </item>
  <item>
    <title>Fieldfares in the valley</title>
    <link>https://upland-rambles.example/fieldfares-in-the-valley</link>
    <pubDate>Tue, 17 Nov 2026 12:05:00 +0000</pubDate>
    <description>The hawthorn hedges were loud with them. I counted three hundred in one flock, with a few redwings feeding below.</description>
  </item>
  <item>
    <title>Ravens on the ridge</title>
    <link>https://upland-rambles.example/ravens-on-the-ridge</link>
    <pubDate>Wed, 11 Nov 2026 19:35:00 +0000</pubDate>
    <description>A pair tumbled over the summit in the wind. They nest early, and these birds are already claiming their crag.</description>
  </item>
</channel>
</rss>
