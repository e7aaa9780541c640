<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>The Long Way to Work</title>
  <link>https://the-long-way-to-work.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>A comet over the morning commute</title>
    <link>https://the-long-way-to-work.example/a-comet-over-the-morning-commute</link>
    <pubDate>Mon, 21 Dec 2026 07:20:00 +0000</pubDate>
    <description>I stopped the bike on the bridge before dawn because of a smudge in the east. It was comet Halcyon, tail and all, and I was late for work.</description>
  </item>
  <item>
    <title>An aurora on the ride home</title>
    <link>https://the-long-way-to-work.example/an-aurora-on-the-ride-home</link>
    <pubDate>Fri, 18 Dec 2026 07:05:00 +0000</pubDate>
    <description>I stopped the bike on the bridge because the northern sky had turned red. A dozen of us stood there watching the aurora, and someone explained that a solar storm had arrived early.</description>
  </item>
  <item>
    <title>Four thousand miles of commuting</title>
    <link>https://the-long-way-to-work.example/four-thousand-miles-of-commuting</link>
    <pubDate>Mon, 14 Dec 2026 14:40:00 +0000</pubDate>
    <description>This year the bike cost me two tyres, a chain and a set of brake pads. The train would have cost rather more.</description>
  </item>
  <item>
    <title>Black ice on the towpath</title>
    <link>https://the-long-way-to-work.example/black-ice-on-the-towpath</link>
    <pubDate>Tue, 08 Dec 2026 12:40:00 +0000</pubDate>
    <description>The front wheel went without warning. I am fine, but I will ride the gritted road until the thaw.</description>
  </item>
  <item>
    <title>Panniers beat a rucksack</title>
    <link>https://the-long-way-to-work.example/panniers-beat-a-rucksack</link>
    <pubDate>Fri, 04 Dec 2026 10:10:00 +0000</pubDate>
    <description>Let the bike carry the laptop. My back is dry, and I barely notice the weight on the climb.</description>
  </item>
  <item>
    <title>Gloves for a cold commute</title>
    <link>https://the-long-way-to-work.example/gloves-for-a-cold-commute</link>
    <pubDate>Sun, 29 Nov 2026 15:00:00 +0000</pubDate>
    <description>Below freezing I cannot work the brakes in summer gloves. Mittens look silly and make ten miles pleasant.</description>
  </item>
  <item>
    <title>A puncture in the dark</title>
    <link>https://the-long-way-to-work.example/a-puncture-in-the-dark</link>
    <pubDate>Mon, 23 Nov 2026 19:30:00 +0000</pubDate>
    <description>I found the flint by feel and fitted a new tube under a street lamp. Tougher tyres are going on the bike this weekend.</description>
  </item>
  <item>
    <title>The new cycle lane, reviewed</title>
    <link>https://the-long-way-to-work.example/the-new-cycle-lane-reviewed</link>
    <pubDate>Wed, 18 Nov 2026 08:30:00 +0000</pubDate>
    <description>It is smooth and wide for a mile, then ends at the worst junction on my route. I still ride it, because the traffic is further away.</description>
  </item>
  <item>
    <title>Mudguards are not optional</title>
    <link>https://the-long-way-to-work.example/mudguards-are-not-optional</link>
    <pubDate>Fri, 13 Nov 2026 07:45:00 +0000</pubDate>
    <description>I rode one wet week without them and arrived striped. Full mudguards keep the grit off the chain as well as off me.</description>
  </item>
</channel>
</rss>
