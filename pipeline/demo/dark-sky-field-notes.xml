<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Dark Sky Field Notes</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://dark-sky-field-notes.example/</id>
  <link href="https://dark-sky-field-notes.example/"/>
  <author><name>Dark Sky Field Notes</name></author>
  <updated>2026-12-20T21:30:00Z</updated>
  <entry>
    <title>The aurora came back for a second night</title>
    <id>https://dark-sky-field-notes.example/the-aurora-came-back-for-a-second-night</id>
    <link href="https://dark-sky-field-notes.example/the-aurora-came-back-for-a-second-night"/>
    <updated>2026-12-20T21:30:00Z</updated>
    <content>The tail of the solar storm brought a faint aurora to the northern sky again. There was a low green arc, but none of Wednesday's red rays.</content>
  </entry>
  <entry>
    <title>Why the aurora came so far south</title>
    <id>https://dark-sky-field-notes.example/why-the-aurora-came-so-far-south</id>
    <link href="https://dark-sky-field-notes.example/why-the-aurora-came-so-far-south"/>
    <updated>2026-12-19T15:35:00Z</updated>
    <content>A solar flare on Monday threw a cloud of plasma straight at us. The geomagnetic storm that followed pushed the aurora far beyond its usual northern ring.</content>
  </entry>
  <entry>
    <title>Geminids from the moor</title>
    <id>https://dark-sky-field-notes.example/geminids-from-the-moor</id>
    <link href="https://dark-sky-field-notes.example/geminids-from-the-moor"/>
    <updated>2026-12-14T12:40:00Z</updated>
    <content>We observed for three hours and counted two hundred meteors. The sky was so clear that the stars seemed close.</content>
  </entry>
  <entry>
    <title>Planning round the Moon</title>
    <id>https://dark-sky-field-notes.example/planning-round-the-moon</id>
    <link href="https://dark-sky-field-notes.example/planning-round-the-moon"/>
    <updated>2026-12-07T10:55:00Z</updated>
    <content>Only about ten nights a month are really dark. I mark them a year ahead and hope that the cloud cooperates.</content>
  </entry>
  <entry>
    <title>Binoculars first</title>
    <id>https://dark-sky-field-notes.example/binoculars-first</id>
    <link href="https://dark-sky-field-notes.example/binoculars-first"/>
    <updated>2026-12-04T18:15:00Z</updated>
    <content>Before you buy a telescope, lie back and sweep the sky with binoculars. The Double Cluster and the Orion Nebula are easy.</content>
  </entry>
  <entry>
    <title>Give your eyes half an hour</title>
    <id>https://dark-sky-field-notes.example/give-your-eyes-half-an-hour</id>
    <link href="https://dark-sky-field-notes.example/give-your-eyes-half-an-hour"/>
    <updated>2026-11-26T16:15:00Z</updated>
    <content>One look at a phone undoes it. With a red torch and patience, faint galaxies appear in the eyepiece.</content>
  </entry>
  <entry>
    <title>The village dims its lamps</title>
    <id>https://dark-sky-field-notes.example/the-village-dims-its-lamps</id>
    <link href="https://dark-sky-field-notes.example/the-village-dims-its-lamps"/>
    <updated>2026-11-21T21:55:00Z</updated>
    <content>The new street lights point down and switch off at midnight. The Milky Way is back in the sky above the church.</content>
  </entry>
  <entry>
    <title>Star party report</title>
    <id>https://dark-sky-field-notes.example/star-party-report</id>
    <link href="https://dark-sky-field-notes.example/star-party-report"/>
    <updated>2026-11-17T20:50:00Z</updated>
    <content>Fourteen telescopes and sixty visitors shared one clear hour. Saturn drew the longest queue, as the planet always does.</content>
  </entry>
  <entry>
    <title>Measuring the dark</title>
    <id>https://dark-sky-field-notes.example/measuring-the-dark</id>
    <link href="https://dark-sky-field-notes.example/measuring-the-dark"/>
    <updated>2026-11-12T18:15:00Z</updated>
    <content>From the moor I can count thirty stars inside the square of Pegasus. From town, on the same night, I count two.</content>
  </entry>
</feed>
