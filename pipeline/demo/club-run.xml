<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Club Run</title>
  <subtitle>A sample feed. This blog and its posts are invented.</subtitle>
  <id>https://club-run.example/</id>
  <link href="https://club-run.example/"/>
  <author><name>Club Run</name></author>
  <updated>2026-12-18T08:40:00Z</updated>
  <entry>
    <title>The mince pie ride</title>
    <id>https://club-run.example/the-mince-pie-ride</id>
    <link href="https://club-run.example/the-mince-pie-ride"/>
    <updated>2026-12-18T08:40:00Z</updated>
    <content>Thirty of us, tinsel on the frames, and a flat route of twenty miles. One chain snapped and was mended with a borrowed tool.</content>
  </entry>
  <entry>
    <title>What to eat on a long ride</title>
    <id>https://club-run.example/what-to-eat-on-a-long-ride</id>
    <link href="https://club-run.example/what-to-eat-on-a-long-ride"/>
    <updated>2026-12-13T18:45:00Z</updated>
    <content>Something every half hour, starting before you are hungry. Flapjack has got me over more hills than any gel.</content>
  </entry>
  <entry>
    <title>Saddle height and sore knees</title>
    <id>https://club-run.example/saddle-height-and-sore-knees</id>
    <link href="https://club-run.example/saddle-height-and-sore-knees"/>
    <updated>2026-12-07T15:05:00Z</updated>
    <content>I lowered mine by a centimetre and the pain went. Have someone watch you ride before you buy a new bike.</content>
  </entry>
  <entry>
    <title>Indoor training is dull and it works</title>
    <id>https://club-run.example/indoor-training-is-dull-and-it-works</id>
    <link href="https://club-run.example/indoor-training-is-dull-and-it-works"/>
    <updated>2026-12-03T07:50:00Z</updated>
    <content>An hour of pedalling in the garage is worth two on icy roads. I notice it on the first long climb of spring.</content>
  </entry>
  <entry>
    <title>Five punctures in fifty miles</title>
    <id>https://club-run.example/five-punctures-in-fifty-miles</id>
    <link href="https://club-run.example/five-punctures-in-fifty-miles"/>
    <updated>2026-11-27T21:00:00Z</updated>
    <content>The hedges had just been cut along the whole route. We ran out of tubes and patched the last one at the café.</content>
  </entry>
  <entry>
    <title>How to follow a wheel</title>
    <id>https://club-run.example/how-to-follow-a-wheel</id>
    <link href="https://club-run.example/how-to-follow-a-wheel"/>
    <updated>2026-11-22T12:20:00Z</updated>
    <content>Look past the rider in front and stay off the brakes. Point out holes in the road before anyone's tyre finds them.</content>
  </entry>
  <entry>
    <title>Hill climb results</title>
    <id>https://club-run.example/hill-climb-results</id>
    <link href="https://club-run.example/hill-climb-results"/>
    <updated>2026-11-15T09:25:00Z</updated>
    <content>Twenty riders suffered for four minutes each. The winner's bike had one gear and one brake.</content>
  </entry>
  <entry>
    <title>The winter rides begin</title>
    <id>https://club-run.example/the-winter-rides-begin</id>
    <link href="https://club-run.example/the-winter-rides-begin"/>
    <updated>2026-11-09T20:10:00Z</updated>
    <content>We leave at nine and ride at the pace of the slowest. Bring mudguards, or stay at the back.</content>
  </entry>
</feed>
