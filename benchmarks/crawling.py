"""Finds the fullest page of every route of a running installation, by following its links."""

import html
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from urllib.parse import urljoin, urlsplit
from uuid import uuid4

from django.urls import Resolver404, URLPattern, URLResolver, get_resolver, resolve
from playwright.sync_api import APIRequestContext

SAMPLES = 10  # Pages tried for each route. The demo's avatars differ in what they have to show.
ADDRESS = re.compile(r'(?:href|src|action|hx-get|hx-post)="([/?][^"#]*)')
PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
FOR_PROGRAMS = ("api/v1/", "v1/")


def routes(patterns: Iterable[URLPattern | URLResolver] | None = None, prefix: str = "") -> Iterator[str]:
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        elif "^" not in route and not route.startswith(FOR_PROGRAMS):
            yield route


@dataclass
class Crawl:
    """What one person can reach. It only sends GET, and follows no redirect."""

    http: APIRequestContext
    pages: dict[str, tuple[int, str]] = field(default_factory=dict)  # For each route, a size and a path.
    others: set[str] = field(default_factory=set)  # Routes that gave an action, a file, a fragment or a redirect.
    failures: list[str] = field(default_factory=list)
    tried: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def follow(self, *paths: str) -> None:
        waiting = deque(paths)
        while waiting:
            path = waiting.popleft()
            try:
                route = resolve(urlsplit(path).path).route
            except Resolver404:
                continue
            tried = self.tried[route]
            limit = SAMPLES if "<" in route and "?" not in path else 2
            if route not in self.others and path not in tried and len(tried) < limit:
                tried.add(path)
                waiting.extend(self._fetch(route, path))

    def probe(self, route: str) -> None:
        """Tries a route that nothing linked to, with made-up parameters: an action says so whatever they are."""
        self.follow("/" + PARAMETER.sub(lambda found: "1" if found[1] == "int" else str(uuid4()), route))

    def _fetch(self, route: str, path: str) -> list[str]:
        response = self.http.get(path, max_redirects=0)
        if response.status >= 500:
            self.failures.append(f"{path}: status {response.status}")
        if response.status >= 400 and response.status != 405:
            return []
        text = response.text() if response.ok and "text/html" in response.headers.get("content-type", "") else ""
        if "<html" in text:
            self.pages[route] = max(self.pages.get(route, (0, "")), (len(text), path))
        elif route not in self.pages and ("location" not in response.headers or "<" not in route):
            self.others.add(route)
        return [urljoin(path, html.unescape(address)) for address in ADDRESS.findall(text)]
