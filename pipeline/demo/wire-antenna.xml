<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Wire Antenna</title>
  <link>https://wire-antenna.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Solar storm silences the bands</title>
    <link>https://wire-antenna.example/solar-storm-silences-the-bands</link>
    <pubDate>Thu, 17 Dec 2026 14:45:00 +0000</pubDate>
    <description>Shortwave died on Wednesday as the geomagnetic storm began. Then signals came back on two metres, hoarse from bouncing off the aurora. I went outside and the northern sky was red.</description>
  </item>
  <item>
    <title>A dummy load in a tin</title>
    <link>https://wire-antenna.example/a-dummy-load-in-a-tin</link>
    <pubDate>Mon, 14 Dec 2026 17:25:00 +0000</pubDate>
    <description>Twenty resistors in parallel soak up the power while I test. Solder them with short wires or it becomes an antenna.</description>
  </item>
  <item>
    <title>Operating from a hilltop</title>
    <link>https://wire-antenna.example/operating-from-a-hilltop</link>
    <pubDate>Sun, 06 Dec 2026 17:35:00 +0000</pubDate>
    <description>The radio, battery and antenna fit in a lunch box. The circuit draws so little current that I gave out before it did.</description>
  </item>
  <item>
    <title>Morse from a microcontroller</title>
    <link>https://wire-antenna.example/morse-from-a-microcontroller</link>
    <pubDate>Fri, 04 Dec 2026 11:50:00 +0000</pubDate>
    <description>The keyer is one chip, one transistor and a page of firmware. It sends far better than I do.</description>
  </item>
  <item>
    <title>A filter from the junk box</title>
    <link>https://wire-antenna.example/a-filter-from-the-junk-box</link>
    <pubDate>Fri, 27 Nov 2026 18:15:00 +0000</pubDate>
    <description>Three coils and four capacitors cleaned up my signal. The oscilloscope now shows something like a sine wave.</description>
  </item>
  <item>
    <title>Hunting interference</title>
    <link>https://wire-antenna.example/hunting-interference</link>
    <pubDate>Fri, 20 Nov 2026 19:10:00 +0000</pubDate>
    <description>I walked round the house with a portable radio. The buzz came from a cheap power supply behind the sofa.</description>
  </item>
  <item>
    <title>Building a five-watt transmitter</title>
    <link>https://wire-antenna.example/building-a-five-watt-transmitter</link>
    <pubDate>Sat, 14 Nov 2026 19:25:00 +0000</pubDate>
    <description>The kit has ninety parts and four coils to wind. I soldered the board over three evenings and checked each voltage as I went.</description>
  </item>
  <item>
    <title>Twenty metres of wire</title>
    <link>https://wire-antenna.example/twenty-metres-of-wire</link>
    <pubDate>Tue, 10 Nov 2026 21:50:00 +0000</pubDate>
    <description>My new antenna runs from the chimney to the pear tree. Signals are far stronger, and so is the noise.</description>
  </item>
</channel>
</rss>
