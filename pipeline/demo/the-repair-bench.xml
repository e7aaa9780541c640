<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>The Repair Bench</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://the-repair-bench.example/</id>
  <link href="https://the-repair-bench.example/"/>
  <author><name>The Repair Bench</name></author>
  <updated>2026-12-16T11:45:00Z</updated>
  <entry>
    <title>Fairy lights, mended</title>
    <id>https://the-repair-bench.example/fairy-lights-mended</id>
    <link href="https://the-repair-bench.example/fairy-lights-mended"/>
    <updated>2026-12-16T11:45:00Z</updated>
    <content>Half the LEDs were dark because of one broken wire. A dab of solder and some heat shrink kept them out of the bin.</content>
  </entry>
  <entry>
    <title>The resistor that lied</title>
    <id>https://the-repair-bench.example/the-resistor-that-lied</id>
    <link href="https://the-repair-bench.example/the-resistor-that-lied"/>
    <updated>2026-12-12T15:05:00Z</updated>
    <content>Its stripes said ten thousand ohms and the multimeter said a million. The oscilloscope showed the signal stopping right there.</content>
  </entry>
  <entry>
    <title>A drill battery reborn</title>
    <id>https://the-repair-bench.example/a-drill-battery-reborn</id>
    <link href="https://the-repair-bench.example/a-drill-battery-reborn"/>
    <updated>2026-12-07T16:15:00Z</updated>
    <content>One cell of five was dead. Its protection circuit had to be reset before it would supply any power.</content>
  </entry>
  <entry>
    <title>Cracked solder joints</title>
    <id>https://the-repair-bench.example/cracked-solder-joints</id>
    <link href="https://the-repair-bench.example/cracked-solder-joints"/>
    <updated>2026-12-04T21:30:00Z</updated>
    <content>The amplifier worked whenever I thumped it. Under the lens, the pins of the input socket had rings round them.</content>
  </entry>
  <entry>
    <title>Repair café tally</title>
    <id>https://the-repair-bench.example/repair-cafe-tally</id>
    <link href="https://the-repair-bench.example/repair-cafe-tally"/>
    <updated>2026-11-26T21:30:00Z</updated>
    <content>We saw nineteen items and fixed twelve. Most needed only a multimeter, a new wire or a fresh battery.</content>
  </entry>
  <entry>
    <title>Finding a short</title>
    <id>https://the-repair-bench.example/finding-a-short</id>
    <link href="https://the-repair-bench.example/finding-a-short"/>
    <updated>2026-11-23T21:20:00Z</updated>
    <content>I fed the board a low voltage with the current limited and felt for warmth. The guilty chip was the size of a grain of rice.</content>
  </entry>
  <entry>
    <title>A radio from the sixties</title>
    <id>https://the-repair-bench.example/a-radio-from-the-sixties</id>
    <link href="https://the-repair-bench.example/a-radio-from-the-sixties"/>
    <updated>2026-11-15T07:35:00Z</updated>
    <content>One transistor had failed and the volume control crackled. The circuit diagram was glued inside the case, as it should be.</content>
  </entry>
  <entry>
    <title>It is always the capacitors</title>
    <id>https://the-repair-bench.example/it-is-always-the-capacitors</id>
    <link href="https://the-repair-bench.example/it-is-always-the-capacitors"/>
    <updated>2026-11-12T13:25:00Z</updated>
    <content>This monitor took ten minutes to wake. Two bulging capacitors on the power board cost pennies to replace.</content>
  </entry>
</feed>
