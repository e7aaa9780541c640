<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>The Ringing Hut</title>
  <link>https://the-ringing-hut.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>Colour rings for the waxwing irruption</title>
    <link>https://the-ringing-hut.example/colour-rings-for-the-waxwing-irruption</link>
    <pubDate>Sun, 20 Dec 2026 16:30:00 +0000</pubDate>
    <description>We ringed fourteen waxwings from the flock at the rowan trees. If you see birds with colour rings eating berries, please note which leg carries which.</description>
  </item>
  <item>
    <title>Finches at the winter roost</title>
    <link>https://the-ringing-hut.example/finches-at-the-winter-roost</link>
    <pubDate>Fri, 18 Dec 2026 21:35:00 +0000</pubDate>
    <description>Bramblings outnumber chaffinches this year. The flock gathers in the laurels an hour before dusk.</description>
  </item>
  <item>
    <title>Found a ringed bird?</title>
    <link>https://the-ringing-hut.example/found-a-ringed-bird</link>
    <pubDate>Sun, 13 Dec 2026 14:55:00 +0000</pubDate>
    <description>Report the number, the place and the date. Much of what we know of migration comes from such finds.</description>
  </item>
  <item>
    <title>Catching waders at night</title>
    <link>https://the-ringing-hut.example/catching-waders-at-night</link>
    <pubDate>Wed, 09 Dec 2026 10:15:00 +0000</pubDate>
    <description>We set the nets on the marsh ahead of the tide. By morning we had measured the wings of sixty dunlin and one surprised curlew.</description>
  </item>
  <item>
    <title>Our oldest blue tit</title>
    <link>https://the-ringing-hut.example/our-oldest-blue-tit</link>
    <pubDate>Mon, 30 Nov 2026 08:45:00 +0000</pubDate>
    <description>She was ringed in a nest box seven years ago. Few birds of her kind see a second breeding season.</description>
  </item>
  <item>
    <title>A morning of thrushes</title>
    <link>https://the-ringing-hut.example/a-morning-of-thrushes</link>
    <pubDate>Thu, 26 Nov 2026 19:10:00 +0000</pubDate>
    <description>A flock of redwings and fieldfares dropped into the hedge at dawn. Most were carrying little fat and went straight to feed.</description>
  </item>
  <item>
    <title>Autumn totals</title>
    <link>https://the-ringing-hut.example/autumn-totals</link>
    <pubDate>Fri, 20 Nov 2026 17:00:00 +0000</pubDate>
    <description>We ringed eleven hundred birds of thirty-eight species. Migration peaked late, after a week of east wind.</description>
  </item>
  <item>
    <title>Ageing a blackbird</title>
    <link>https://the-ringing-hut.example/ageing-a-blackbird</link>
    <pubDate>Mon, 16 Nov 2026 13:00:00 +0000</pubDate>
    <description>Young birds keep some brown wing feathers through their first winter. The contrast in the plumage is plain in the hand.</description>
  </item>
  <item>
    <title>A goldcrest from Norway</title>
    <link>https://the-ringing-hut.example/a-goldcrest-from-norway</link>
    <pubDate>Fri, 13 Nov 2026 12:10:00 +0000</pubDate>
    <description>It weighed five grams and had just crossed the sea. The ring on its leg was fitted nine days earlier.</description>
  </item>
</channel>
</rss>
