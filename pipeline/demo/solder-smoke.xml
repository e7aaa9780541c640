<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Solder Smoke</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://solder-smoke.example/</id>
  <link href="https://solder-smoke.example/"/>
  <author><name>Solder Smoke</name></author>
  <updated>2026-12-20T07:00:00Z</updated>
  <entry>
    <title>A blinking star for the tree</title>
    <id>https://solder-smoke.example/a-blinking-star-for-the-tree</id>
    <link href="https://solder-smoke.example/a-blinking-star-for-the-tree"/>
    <updated>2026-12-20T07:00:00Z</updated>
    <content>Twenty LEDs, one microcontroller and a coin battery. It is a good circuit for teaching a child to solder.</content>
  </entry>
  <entry>
    <title>A bench supply from scrap</title>
    <id>https://solder-smoke.example/a-bench-supply-from-scrap</id>
    <link href="https://solder-smoke.example/a-bench-supply-from-scrap"/>
    <updated>2026-12-13T16:00:00Z</updated>
    <content>An old laptop charger and a regulator board give any voltage up to eighteen. The current limit has saved two chips already.</content>
  </entry>
  <entry>
    <title>Debouncing a switch</title>
    <id>https://solder-smoke.example/debouncing-a-switch</id>
    <link href="https://solder-smoke.example/debouncing-a-switch"/>
    <updated>2026-12-09T08:15:00Z</updated>
    <content>One press registered as seven. A resistor and a capacitor fix it, and so do three lines of firmware.</content>
  </entry>
  <entry>
    <title>What a cheap oscilloscope shows</title>
    <id>https://solder-smoke.example/what-a-cheap-oscilloscope-shows</id>
    <link href="https://solder-smoke.example/what-a-cheap-oscilloscope-shows"/>
    <updated>2026-11-30T21:40:00Z</updated>
    <content>My multimeter said five volts. The scope showed a signal with spikes big enough to upset every chip in the circuit.</content>
  </entry>
  <entry>
    <title>Surface mount is not so hard</title>
    <id>https://solder-smoke.example/surface-mount-is-not-so-hard</id>
    <link href="https://solder-smoke.example/surface-mount-is-not-so-hard"/>
    <updated>2026-11-29T18:20:00Z</updated>
    <content>Use flux, fine solder and tweezers. I can now place a resistor faster than I can find the one I dropped.</content>
  </entry>
  <entry>
    <title>Always add the capacitor</title>
    <id>https://solder-smoke.example/always-add-the-capacitor</id>
    <link href="https://solder-smoke.example/always-add-the-capacitor"/>
    <updated>2026-11-19T19:45:00Z</updated>
    <content>The microcontroller reset whenever the relay clicked. One capacitor beside the power pin cured it.</content>
  </entry>
  <entry>
    <title>My first circuit board arrived</title>
    <id>https://solder-smoke.example/my-first-circuit-board-arrived</id>
    <link href="https://solder-smoke.example/my-first-circuit-board-arrived"/>
    <updated>2026-11-15T10:50:00Z</updated>
    <content>Five copies cost less than lunch. I swapped two pins on the voltage regulator, so each needs a small wire.</content>
  </entry>
  <entry>
    <title>A better soldering iron</title>
    <id>https://solder-smoke.example/a-better-soldering-iron</id>
    <link href="https://solder-smoke.example/a-better-soldering-iron"/>
    <updated>2026-11-11T16:55:00Z</updated>
    <content>Temperature control matters more than power. My joints are shiny now, and I have stopped lifting pads off the board.</content>
  </entry>
</feed>
