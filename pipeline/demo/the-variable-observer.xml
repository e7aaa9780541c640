<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>The Variable Observer</title>
  <link>https://the-variable-observer.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Comet Halcyon's outburst, measured</title>
    <link>https://the-variable-observer.example/comet-halcyons-outburst-measured</link>
    <pubDate>Mon, 21 Dec 2026 06:10:00 +0000</pubDate>
    <description>I put comet Halcyon at magnitude 3.1 before dawn, against 8.4 on Friday. An outburst of that size means fresh ice has broken open, so the tail should grow.</description>
  </item>
  <item>
    <title>The sunspot behind the aurora</title>
    <link>https://the-variable-observer.example/the-sunspot-behind-the-aurora</link>
    <pubDate>Thu, 17 Dec 2026 14:50:00 +0000</pubDate>
    <description>I had been drawing that sunspot group for a week through a solar filter. Its flare caused Wednesday's geomagnetic storm, and the aurora washed out every star on my list.</description>
  </item>
  <item>
    <title>Keeping a logbook</title>
    <link>https://the-variable-observer.example/keeping-a-logbook</link>
    <pubDate>Sun, 13 Dec 2026 09:40:00 +0000</pubDate>
    <description>I note the time, the telescope, the eyepiece and the state of the sky. Cloudy nights get a line too.</description>
  </item>
  <item>
    <title>A supernova in a distant galaxy</title>
    <link>https://the-variable-observer.example/a-supernova-in-a-distant-galaxy</link>
    <pubDate>Wed, 09 Dec 2026 13:30:00 +0000</pubDate>
    <description>At thirteenth magnitude it is at the limit of my mirror. That light set out before there were people to observe it.</description>
  </item>
  <item>
    <title>Is Betelgeuse fading?</title>
    <link>https://the-variable-observer.example/is-betelgeuse-fading</link>
    <pubDate>Wed, 02 Dec 2026 15:45:00 +0000</pubDate>
    <description>Orion's shoulder looks slightly dimmer than last winter. My observations on eight clear nights agree with the published curve.</description>
  </item>
  <item>
    <title>Splitting double stars</title>
    <link>https://the-variable-observer.example/splitting-double-stars</link>
    <pubDate>Tue, 24 Nov 2026 09:40:00 +0000</pubDate>
    <description>Doubles do not mind the Moon or a town sky. A small telescope shows Almach as gold and blue.</description>
  </item>
  <item>
    <title>A faint comet in the morning sky</title>
    <link>https://the-variable-observer.example/a-faint-comet-in-the-morning-sky</link>
    <pubDate>Fri, 20 Nov 2026 13:45:00 +0000</pubDate>
    <description>It is a smudge of ninth magnitude, low before dawn. I needed a chart and a wide eyepiece to be sure of it.</description>
  </item>
  <item>
    <title>Estimating a magnitude</title>
    <link>https://the-variable-observer.example/estimating-a-magnitude</link>
    <pubDate>Mon, 16 Nov 2026 20:25:00 +0000</pubDate>
    <description>Find one star a little brighter and one a little fainter, then judge the step. With practice the eye is good to a tenth.</description>
  </item>
  <item>
    <title>Algol on schedule</title>
    <link>https://the-variable-observer.example/algol-on-schedule</link>
    <pubDate>Fri, 13 Nov 2026 13:40:00 +0000</pubDate>
    <description>The star fades for a few hours every third night. You can follow the eclipse with no telescope at all.</description>
  </item>
</channel>
</rss>
