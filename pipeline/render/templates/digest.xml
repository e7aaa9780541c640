<?xml version="1.0" encoding="utf-8"?>
{% set latest = digests[0] %}
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ latest.feed_id.urn }}</id>
<title>{{ latest.title }}</title>
<subtitle>Made by blog-pipeline.</subtitle>
<updated>{{ (digests | map(attribute="made") | max).isoformat() }}</updated>
<author><name>{{ latest.title }}</name></author>
{% if latest.site %}
<link rel="self" href="{{ latest.site | address }}digest.xml"/>
<link href="{{ latest.site | address }}"/>
{% endif %}
{% for digest in digests %}
<entry>
<id>{{ digest.id.urn }}</id>
<title>{{ digest.subject }}</title>
<updated>{{ digest.made.isoformat() }}</updated>
{% if digest.link %}
<link href="{{ digest.link | address }}"/>
{% endif %}
<content type="html">{% filter forceescape %}{% include "digest-body.html" %}{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
