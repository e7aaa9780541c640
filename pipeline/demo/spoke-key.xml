<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Spoke Key</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://spoke-key.example/</id>
  <link href="https://spoke-key.example/"/>
  <author><name>Spoke Key</name></author>
  <updated>2026-12-20T10:30:00Z</updated>
  <entry>
    <title>The canal towpath reopens to bikes</title>
    <id>https://spoke-key.example/the-canal-towpath-reopens-to-bikes</id>
    <link href="https://spoke-key.example/the-canal-towpath-reopens-to-bikes"/>
    <updated>2026-12-20T10:30:00Z</updated>
    <content>The canal towpath reopened on Saturday after two years of repairs to the aqueduct. The new surface is smooth, and you can ride nine miles without meeting a road.</content>
  </entry>
  <entry>
    <title>A steel frame from a skip</title>
    <id>https://spoke-key.example/a-steel-frame-from-a-skip</id>
    <link href="https://spoke-key.example/a-steel-frame-from-a-skip"/>
    <updated>2026-12-18T19:35:00Z</updated>
    <content>It is straight and barely rusty. With new wheels, tyres and gears it will make a good winter bike.</content>
  </entry>
  <entry>
    <title>Washing off the salt</title>
    <id>https://spoke-key.example/washing-off-the-salt</id>
    <link href="https://spoke-key.example/washing-off-the-salt"/>
    <updated>2026-12-13T10:20:00Z</updated>
    <content>Rinse the bike after every ride on gritted roads, then dry and oil the chain. Five minutes now saves the wheel bearings.</content>
  </entry>
  <entry>
    <title>Squealing disc brakes</title>
    <id>https://spoke-key.example/squealing-disc-brakes</id>
    <link href="https://spoke-key.example/squealing-disc-brakes"/>
    <updated>2026-12-09T08:40:00Z</updated>
    <content>Oil from the road gets into the pads and never leaves. Clean the rotor, fit new pads and bed them in on a quiet hill.</content>
  </entry>
  <entry>
    <title>That creak is not the frame</title>
    <id>https://spoke-key.example/that-creak-is-not-the-frame</id>
    <link href="https://spoke-key.example/that-creak-is-not-the-frame"/>
    <updated>2026-12-04T11:25:00Z</updated>
    <content>A customer was ready to scrap his bike. It needed grease on the pedals and the saddle clamp.</content>
  </entry>
  <entry>
    <title>Tubeless tyres, one year on</title>
    <id>https://spoke-key.example/tubeless-tyres-one-year-on</id>
    <link href="https://spoke-key.example/tubeless-tyres-one-year-on"/>
    <updated>2026-11-26T19:40:00Z</updated>
    <content>Sealant has closed every puncture but one. I still ride with a spare tube and a pump.</content>
  </entry>
  <entry>
    <title>Why the gears skip</title>
    <id>https://spoke-key.example/why-the-gears-skip</id>
    <link href="https://spoke-key.example/why-the-gears-skip"/>
    <updated>2026-11-22T09:00:00Z</updated>
    <content>Nine times in ten it is a sticky cable, not the derailleur. Replace the cable before you touch a screw.</content>
  </entry>
  <entry>
    <title>Truing a wheel at home</title>
    <id>https://spoke-key.example/truing-a-wheel-at-home</id>
    <link href="https://spoke-key.example/truing-a-wheel-at-home"/>
    <updated>2026-11-16T20:20:00Z</updated>
    <content>Turn the bike over and use the brake pads as a gauge. A quarter turn on each spoke is plenty.</content>
  </entry>
  <entry>
    <title>Measure your chain</title>
    <id>https://spoke-key.example/measure-your-chain</id>
    <link href="https://spoke-key.example/measure-your-chain"/>
    <updated>2026-11-09T16:05:00Z</updated>
    <content>A worn chain eats the cassette, which costs three times as much. Check it every five hundred miles in winter.</content>
  </entry>
</feed>
