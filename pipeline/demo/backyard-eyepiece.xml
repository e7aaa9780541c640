<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Backyard Eyepiece</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://backyard-eyepiece.example/</id>
  <link href="https://backyard-eyepiece.example/"/>
  <author><name>Backyard Eyepiece</name></author>
  <updated>2026-12-21T06:45:00Z</updated>
  <entry>
    <title>Up before dawn for comet Halcyon</title>
    <id>https://backyard-eyepiece.example/up-before-dawn-for-comet-halcyon</id>
    <link href="https://backyard-eyepiece.example/up-before-dawn-for-comet-halcyon"/>
    <updated>2026-12-21T06:45:00Z</updated>
    <content>The outburst is real. In my widest eyepiece comet Halcyon has a green head and a forked tail, low in the east.</content>
  </entry>
  <entry>
    <title>The best aurora I have ever seen</title>
    <id>https://backyard-eyepiece.example/the-best-aurora-i-have-ever-seen</id>
    <link href="https://backyard-eyepiece.example/the-best-aurora-i-have-ever-seen"/>
    <updated>2026-12-17T21:05:00Z</updated>
    <content>A solar storm hit on Wednesday evening and the aurora filled the northern sky. Red rays reached overhead, above a green arc. I never uncovered the telescope.</content>
  </entry>
  <entry>
    <title>Jupiter's moons in transit</title>
    <id>https://backyard-eyepiece.example/jupiters-moons-in-transit</id>
    <link href="https://backyard-eyepiece.example/jupiters-moons-in-transit"/>
    <updated>2026-12-13T12:50:00Z</updated>
    <content>A black dot of shadow crossed the planet in two hours. The air was steady enough for my shortest eyepiece.</content>
  </entry>
  <entry>
    <title>The Orion Nebula, again</title>
    <id>https://backyard-eyepiece.example/the-orion-nebula-again</id>
    <link href="https://backyard-eyepiece.example/the-orion-nebula-again"/>
    <updated>2026-12-09T12:15:00Z</updated>
    <content>I have observed it every winter for thirty years. On a clear night the four central stars still stop me.</content>
  </entry>
  <entry>
    <title>Along the lunar shadow line</title>
    <id>https://backyard-eyepiece.example/along-the-lunar-shadow-line</id>
    <link href="https://backyard-eyepiece.example/along-the-lunar-shadow-line"/>
    <updated>2026-12-04T09:20:00Z</updated>
    <content>The Moon is best where its day meets its night. At high magnification I watched the sun rise on a crater's central peak.</content>
  </entry>
  <entry>
    <title>Three eyepieces are enough</title>
    <id>https://backyard-eyepiece.example/three-eyepieces-are-enough</id>
    <link href="https://backyard-eyepiece.example/three-eyepieces-are-enough"/>
    <updated>2026-11-25T09:50:00Z</updated>
    <content>One is for finding, one for galaxies and clusters, and one for planets. Spend the rest on getting to a darker sky.</content>
  </entry>
  <entry>
    <title>Counting Leonids</title>
    <id>https://backyard-eyepiece.example/counting-leonids</id>
    <link href="https://backyard-eyepiece.example/counting-leonids"/>
    <updated>2026-11-18T09:30:00Z</updated>
    <content>I saw nineteen meteors in two hours, one as bright as Jupiter. Cloud arrived just as the night was getting good.</content>
  </entry>
  <entry>
    <title>Let the mirror cool</title>
    <id>https://backyard-eyepiece.example/let-the-mirror-cool</id>
    <link href="https://backyard-eyepiece.example/let-the-mirror-cool"/>
    <updated>2026-11-16T17:25:00Z</updated>
    <content>Stars boil in a telescope that has just left a warm house. Put it outside an hour before you observe.</content>
  </entry>
  <entry>
    <title>Saturn before supper</title>
    <id>https://backyard-eyepiece.example/saturn-before-supper</id>
    <link href="https://backyard-eyepiece.example/saturn-before-supper"/>
    <updated>2026-11-09T19:45:00Z</updated>
    <content>The planet is well placed as soon as the sky is dark. Even my small telescope shows the rings and the moon Titan.</content>
  </entry>
</feed>
