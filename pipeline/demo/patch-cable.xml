<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Patch Cable</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://patch-cable.example/</id>
  <link href="https://patch-cable.example/"/>
  <author><name>Patch Cable</name></author>
  <updated>2026-12-19T11:00:00Z</updated>
  <entry>
    <title>A noise box for my niece</title>
    <id>https://patch-cable.example/a-noise-box-for-my-niece</id>
    <link href="https://patch-cable.example/a-noise-box-for-my-niece"/>
    <updated>2026-12-19T11:00:00Z</updated>
    <content>It has a light sensor, a speaker, three LEDs and a battery. Her parents have asked me to wire in a switch.</content>
  </entry>
  <entry>
    <title>Seeing sound</title>
    <id>https://patch-cable.example/seeing-sound</id>
    <link href="https://patch-cable.example/seeing-sound"/>
    <updated>2026-12-14T19:10:00Z</updated>
    <content>Feed two signals to an oscilloscope and chords turn into knots. I lost an evening to it.</content>
  </entry>
  <entry>
    <title>Staying in tune</title>
    <id>https://patch-cable.example/staying-in-tune</id>
    <link href="https://patch-cable.example/staying-in-tune"/>
    <updated>2026-12-08T09:55:00Z</updated>
    <content>The pitch drifts as the room warms. A special resistor glued to the transistor cancels most of it.</content>
  </entry>
  <entry>
    <title>A sequencer with eight knobs</title>
    <id>https://patch-cable.example/a-sequencer-with-eight-knobs</id>
    <link href="https://patch-cable.example/a-sequencer-with-eight-knobs"/>
    <updated>2026-11-30T18:05:00Z</updated>
    <content>The microcontroller reads each knob and puts out a voltage. Most of the firmware is there to keep time.</content>
  </entry>
  <entry>
    <title>From breadboard to solder</title>
    <id>https://patch-cable.example/from-breadboard-to-solder</id>
    <link href="https://patch-cable.example/from-breadboard-to-solder"/>
    <updated>2026-11-29T16:50:00Z</updated>
    <content>The circuit worked until I made it permanent. One pin had no solder on it at all.</content>
  </entry>
  <entry>
    <title>Matching transistors</title>
    <id>https://patch-cable.example/matching-transistors</id>
    <link href="https://patch-cable.example/matching-transistors"/>
    <updated>2026-11-20T12:20:00Z</updated>
    <content>The filter circuit needs pairs that behave alike. I measured fifty with a multimeter and found six.</content>
  </entry>
  <entry>
    <title>Why my synthesiser hums</title>
    <id>https://patch-cable.example/why-my-synthesiser-hums</id>
    <link href="https://patch-cable.example/why-my-synthesiser-hums"/>
    <updated>2026-11-15T20:05:00Z</updated>
    <content>The ground wire took a long way round the case. A shorter path to the power supply made the signal quiet.</content>
  </entry>
  <entry>
    <title>An oscillator from one chip</title>
    <id>https://patch-cable.example/an-oscillator-from-one-chip</id>
    <link href="https://patch-cable.example/an-oscillator-from-one-chip"/>
    <updated>2026-11-13T09:05:00Z</updated>
    <content>A resistor and a capacitor set the pitch. Six of them on one board make a glorious drone.</content>
  </entry>
</feed>
