<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Estuary Hide</title>
  <link>https://estuary-hide.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Geese under the northern lights</title>
    <link>https://estuary-hide.example/geese-under-the-northern-lights</link>
    <pubDate>Sat, 19 Dec 2026 13:10:00 +0000</pubDate>
    <description>I stayed late at the roost and the aurora rose behind the marsh, green and then red. The flock called all through it. I learned about the solar storm only when I got home.</description>
  </item>
  <item>
    <title>Owls at dusk</title>
    <link>https://estuary-hide.example/owls-at-dusk</link>
    <pubDate>Mon, 14 Dec 2026 18:10:00 +0000</pubDate>
    <description>Two short-eared owls hunted the marsh until the light went. One dropped on a vole and was robbed by a kestrel.</description>
  </item>
  <item>
    <title>Get there before high tide</title>
    <link>https://estuary-hide.example/get-there-before-high-tide</link>
    <pubDate>Sun, 06 Dec 2026 21:50:00 +0000</pubDate>
    <description>The rising water pushes the birds towards the hide. For half an hour you hardly need binoculars.</description>
  </item>
  <item>
    <title>Reading a colour ring</title>
    <link>https://estuary-hide.example/reading-a-colour-ring</link>
    <pubDate>Tue, 01 Dec 2026 21:50:00 +0000</pubDate>
    <description>The godwit with red over yellow was ringed in Iceland. This is its sixth winter feeding in the same creek.</description>
  </item>
  <item>
    <title>Monthly count</title>
    <link>https://estuary-hide.example/monthly-count</link>
    <pubDate>Sun, 29 Nov 2026 08:05:00 +0000</pubDate>
    <description>We recorded forty-one species from the hide. Wigeon and teal are up, but curlew numbers have fallen again.</description>
  </item>
  <item>
    <title>A peregrine over the marsh</title>
    <link>https://estuary-hide.example/a-peregrine-over-the-marsh</link>
    <pubDate>Mon, 23 Nov 2026 10:00:00 +0000</pubDate>
    <description>Every wader on the mud rose at once. The falcon missed twice and went to perch on the old beacon.</description>
  </item>
  <item>
    <title>Sorting out small waders</title>
    <link>https://estuary-hide.example/sorting-out-small-waders</link>
    <pubDate>Sat, 14 Nov 2026 10:10:00 +0000</pubDate>
    <description>Dunlin probe, plovers run and stop, and knot move as one. Watch how a bird feeds before you study its plumage.</description>
  </item>
  <item>
    <title>The geese are back</title>
    <link>https://estuary-hide.example/the-geese-are-back</link>
    <pubDate>Wed, 11 Nov 2026 15:20:00 +0000</pubDate>
    <description>Two thousand brent geese came in on the morning tide. Plenty of young birds in the flock mean a good breeding season.</description>
  </item>
</channel>
</rss>
