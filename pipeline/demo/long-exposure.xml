<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Long Exposure</title>
  <link>https://long-exposure.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Forty frames of comet Halcyon's tail</title>
    <link>https://long-exposure.example/forty-frames-of-comet-halcyons-tail</link>
    <pubDate>Mon, 21 Dec 2026 07:05:00 +0000</pubDate>
    <description>I stacked forty short frames before dawn washed out the stars. The tail of comet Halcyon splits in two, just as the outburst reports said.</description>
  </item>
  <item>
    <title>Photographing the aurora</title>
    <link>https://long-exposure.example/photographing-the-aurora</link>
    <pubDate>Thu, 17 Dec 2026 17:35:00 +0000</pubDate>
    <description>The solar storm made the aurora so bright that two seconds was a long exposure. The camera saw red and purple above the green where my eyes saw grey. Use a wide lens and focus on a star.</description>
  </item>
  <item>
    <title>The Horsehead at last</title>
    <link>https://long-exposure.example/the-horsehead-at-last</link>
    <pubDate>Mon, 14 Dec 2026 08:05:00 +0000</pubDate>
    <description>Orion clears my neighbour's roof for just two hours a night. It took five nights to gather enough light on the nebula.</description>
  </item>
  <item>
    <title>Planets want video</title>
    <link>https://long-exposure.example/planets-want-video</link>
    <pubDate>Sun, 06 Dec 2026 16:35:00 +0000</pubDate>
    <description>For Jupiter I record thousands of frames and keep the sharpest. It is the opposite of photographing a faint galaxy.</description>
  </item>
  <item>
    <title>The Pleiades in blue</title>
    <link>https://long-exposure.example/the-pleiades-in-blue</link>
    <pubDate>Fri, 04 Dec 2026 19:05:00 +0000</pubDate>
    <description>The dust round this cluster only appears from a dark site. Short exposures keep the bright stars from burning out.</description>
  </item>
  <item>
    <title>Dew ended the night</title>
    <link>https://long-exposure.example/dew-ended-the-night</link>
    <pubDate>Fri, 27 Nov 2026 15:05:00 +0000</pubDate>
    <description>The lens fogged at one in the morning and I photographed three hours of nothing. A heater strap is on order for the telescope.</description>
  </item>
  <item>
    <title>Filters against a city sky</title>
    <link>https://long-exposure.example/filters-against-a-city-sky</link>
    <pubDate>Fri, 20 Nov 2026 21:00:00 +0000</pubDate>
    <description>A narrowband filter passes the glow of a nebula and little else. It even lets me work under a full moon.</description>
  </item>
  <item>
    <title>Polar alignment in ten minutes</title>
    <link>https://long-exposure.example/polar-alignment-in-ten-minutes</link>
    <pubDate>Sun, 15 Nov 2026 12:25:00 +0000</pubDate>
    <description>If the mount is off, stars trail however good the telescope is. I now let the camera measure the error.</description>
  </item>
  <item>
    <title>Six hours on Andromeda</title>
    <link>https://long-exposure.example/six-hours-on-andromeda</link>
    <pubDate>Mon, 09 Nov 2026 17:10:00 +0000</pubDate>
    <description>I stacked ninety exposures of the galaxy from two clear nights. The dust lanes finally show without too much noise.</description>
  </item>
</channel>
</rss>
