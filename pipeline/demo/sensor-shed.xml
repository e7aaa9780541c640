<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Sensor Shed</title>
  <link>https://sensor-shed.example/</link>
  <description>A sample feed. This blog and its posts are invented.</description>
  <item>
    <title>My magnetometer caught the solar storm</title>
    <link>https://sensor-shed.example/my-magnetometer-caught-the-solar-storm</link>
    <pubDate>Sat, 19 Dec 2026 11:15:00 +0000</pubDate>
    <description>The sensor buried in the lawn went off the chart at six on Wednesday. I blamed a loose wire until I looked up and saw the aurora. It was a real geomagnetic storm.</description>
  </item>
  <item>
    <title>A frost alarm for the greenhouse</title>
    <link>https://sensor-shed.example/a-frost-alarm-for-the-greenhouse</link>
    <pubDate>Tue, 15 Dec 2026 11:40:00 +0000</pubDate>
    <description>One sensor, one relay and a small heater. I tested the circuit in the freezer with a multimeter taped to the door.</description>
  </item>
  <item>
    <title>Water always gets in</title>
    <link>https://sensor-shed.example/water-always-gets-in</link>
    <pubDate>Mon, 07 Dec 2026 08:40:00 +0000</pubDate>
    <description>The sealed box filled with condensation and the solder joints turned green. A drain hole and a coat of varnish on the board did more good.</description>
  </item>
  <item>
    <title>Updating firmware from the sofa</title>
    <link>https://sensor-shed.example/updating-firmware-from-the-sofa</link>
    <pubDate>Wed, 02 Dec 2026 09:30:00 +0000</pubDate>
    <description>Climbing a ladder with a cable had lost its charm. The chip now fetches new firmware by radio.</description>
  </item>
  <item>
    <title>Three thermometers, three answers</title>
    <link>https://sensor-shed.example/three-thermometers-three-answers</link>
    <pubDate>Sun, 29 Nov 2026 17:45:00 +0000</pubDate>
    <description>The sensor nearest the regulator read two degrees high. I moved it off the board on a short wire.</description>
  </item>
  <item>
    <title>Solar power in December</title>
    <link>https://sensor-shed.example/solar-power-in-december</link>
    <pubDate>Mon, 23 Nov 2026 20:20:00 +0000</pubDate>
    <description>My little panel yields a tenth of its summer current. The battery voltage has been sliding for weeks.</description>
  </item>
  <item>
    <title>Soil moisture probes corrode</title>
    <link>https://sensor-shed.example/soil-moisture-probes-corrode</link>
    <pubDate>Mon, 16 Nov 2026 21:55:00 +0000</pubDate>
    <description>Bare wires in a flower bed dissolved in a month. A capacitive sensor keeps its circuit sealed away from the damp.</description>
  </item>
  <item>
    <title>A weather station that sleeps</title>
    <link>https://sensor-shed.example/a-weather-station-that-sleeps</link>
    <pubDate>Wed, 11 Nov 2026 09:15:00 +0000</pubDate>
    <description>The microcontroller wakes, reads the sensor and sends one radio packet. At that current the battery should last two years.</description>
  </item>
</channel>
</rss>
