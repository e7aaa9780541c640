<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Wingbeat Sketchbook</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://wingbeat-sketchbook.example/</id>
  <link href="https://wingbeat-sketchbook.example/"/>
  <author><name>Wingbeat Sketchbook</name></author>
  <updated>2026-12-20T19:00:00Z</updated>
  <entry>
    <title>Drawing waxwings among the rowan berries</title>
    <id>https://wingbeat-sketchbook.example/drawing-waxwings-among-the-rowan-berries</id>
    <link href="https://wingbeat-sketchbook.example/drawing-waxwings-among-the-rowan-berries"/>
    <updated>2026-12-20T19:00:00Z</updated>
    <content>The irruption brought a flock of waxwings to our street. They sat still between raids on the berries, long enough for me to draw the red tips of each wing.</content>
  </entry>
  <entry>
    <title>Geese in a grey sky</title>
    <id>https://wingbeat-sketchbook.example/geese-in-a-grey-sky</id>
    <link href="https://wingbeat-sketchbook.example/geese-in-a-grey-sky"/>
    <updated>2026-12-17T16:50:00Z</updated>
    <content>A skein is only a row of ticks, yet the spacing has to be true. I sketched the flock as it left the mud on the tide.</content>
  </entry>
  <entry>
    <title>Kingfisher blue</title>
    <id>https://wingbeat-sketchbook.example/kingfisher-blue</id>
    <link href="https://wingbeat-sketchbook.example/kingfisher-blue"/>
    <updated>2026-12-13T07:50:00Z</updated>
    <content>No paint matches it. The bird used the same perch all morning, diving to feed while I mixed and failed.</content>
  </entry>
  <entry>
    <title>How a wing folds</title>
    <id>https://wingbeat-sketchbook.example/how-a-wing-folds</id>
    <link href="https://wingbeat-sketchbook.example/how-a-wing-folds"/>
    <updated>2026-12-06T17:30:00Z</updated>
    <content>I found a dead thrush and spent the evening studying its feathers. My birds in flight have looked less like aeroplanes since.</content>
  </entry>
  <entry>
    <title>Binoculars in one hand</title>
    <id>https://wingbeat-sketchbook.example/binoculars-in-one-hand</id>
    <link href="https://wingbeat-sketchbook.example/binoculars-in-one-hand"/>
    <updated>2026-12-03T21:25:00Z</updated>
    <content>Look for ten seconds, then draw from memory. The robin on my fence has been a patient teacher.</content>
  </entry>
  <entry>
    <title>Starlings going to roost</title>
    <id>https://wingbeat-sketchbook.example/starlings-going-to-roost</id>
    <link href="https://wingbeat-sketchbook.example/starlings-going-to-roost"/>
    <updated>2026-11-27T08:35:00Z</updated>
    <content>You cannot draw fifty thousand birds. I tried to catch the edge of the flock as it folded over the reeds at dusk.</content>
  </entry>
  <entry>
    <title>Ducks in fresh plumage</title>
    <id>https://wingbeat-sketchbook.example/ducks-in-fresh-plumage</id>
    <link href="https://wingbeat-sketchbook.example/ducks-in-fresh-plumage"/>
    <updated>2026-11-23T20:40:00Z</updated>
    <content>The teal and wigeon are at their best now. I filled three pages from the hide before my fingers gave up.</content>
  </entry>
  <entry>
    <title>A heron holds a pose</title>
    <id>https://wingbeat-sketchbook.example/a-heron-holds-a-pose</id>
    <link href="https://wingbeat-sketchbook.example/a-heron-holds-a-pose"/>
    <updated>2026-11-18T13:25:00Z</updated>
    <content>It stood at the edge of the marsh for forty minutes. No other species is so kind to a slow pencil.</content>
  </entry>
  <entry>
    <title>Draw the shape first</title>
    <id>https://wingbeat-sketchbook.example/draw-the-shape-first</id>
    <link href="https://wingbeat-sketchbook.example/draw-the-shape-first"/>
    <updated>2026-11-13T18:50:00Z</updated>
    <content>A bird is two eggs and a line for the bill. Feathers can wait until the posture is right.</content>
  </entry>
</feed>
