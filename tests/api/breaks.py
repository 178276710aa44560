"""Names what would break a client that was written against one OpenAPI document and is served by another."""

import math

UPPER = ("maximum", "maxLength", "maxItems", "maxProperties")
LOWER = ("minimum", "minLength", "minItems", "minProperties")
SWITCHES = ("exclusiveMinimum", "exclusiveMaximum", "uniqueItems", "pattern", "multipleOf")


def breaks(old, new):
    return sorted(set(_Comparison(old, new).routes()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new, self.inside = old, new, []

    def routes(self):
        for path, methods in self.old["paths"].items():
            if path not in self.new["paths"]:
                yield f"{path}: route removed"
                continue
            for method, was in methods.items():
                now = self.new["paths"][path].get(method)
                for fault in self.operation(was, now) if now else ["method removed"]:
                    yield f"{method.upper()} {path}: {fault}"

    def operation(self, was, now):
        if was.get("operationId") != now.get("operationId"):
            yield "operation id changed"
        yield from self.shape(_parameters(was), _parameters(now), "parameters", sent=True)
        old_body, new_body = was.get("requestBody", {}), now.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield "request newly required"
        yield from self.content(old_body, new_body, "request", sent=True)
        for status, response in was["responses"].items():
            if status.startswith("2") and status not in now["responses"]:
                yield f"status {status} removed"
            elif status.startswith("2"):
                yield from self.content(response, now["responses"][status], "response", sent=False)

    def content(self, was, now, place, *, sent):
        for kind, media in was.get("content", {}).items():
            if kind in now.get("content", {}):
                yield from self.shape(media["schema"], now["content"][kind]["schema"], place, sent=sent)
            else:
                yield f"{place} as {kind} removed"

    def shape(self, was, now, place, *, sent):
        """What a client sends may only widen, and what it receives may only narrow or gain fields."""
        if (pair := (id(was), id(now))) in self.inside:  # A tree holds trees.
            return []
        self.inside.append(pair)
        faults, olds, news = [], _branches(was, self.old), _branches(now, self.new)
        for given in olds if sent else news:
            pairs = [(given, each) for each in news] if sent else [(each, given) for each in olds]
            faults += min((list(self.branch(*each, place, sent=sent)) for each in pairs), key=len)
        self.inside.pop()
        return faults

    def branch(self, was, now, place, *, sent):
        given, taken = (was, now) if sent else (now, was)
        if not _fits(given, taken):
            yield f"{place} changed type from {_type(was)} to {_type(now)}"
            return
        if sent:
            yield from _tightened(was, now, place)
        fields = now.get("properties", {})
        for name, inner in was.get("properties", {}).items():
            if name in fields:
                yield from self.shape(inner, fields[name], f"{place}.{name}", sent=sent)
            else:
                yield f"{place}.{name} removed"
        for name in set(taken.get("required", [])) - set(given.get("required", [])):
            if name in fields:
                yield f"{place}.{name} {'newly required' if sent else 'no longer always given'}"
        for key in ("items", "additionalProperties"):
            if isinstance(was.get(key), dict) or isinstance(now.get(key), dict):
                yield from self.shape(was.get(key) or {}, now.get(key) or {}, f"{place}[]", sent=sent)


def _parameters(operation):
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _branches(shape, document):
    """The alternatives that a shape allows, with references followed."""
    if "$ref" in shape:
        return _branches(document["components"]["schemas"][shape["$ref"].rpartition("/")[2]], document)
    for key in ("allOf", "oneOf", "anyOf"):  # drf-spectacular uses `allOf` only to wrap one reference.
        if key in shape:
            rest = {name: value for name, value in shape.items() if name != key}
            return [branch | rest for inner in shape[key] for branch in _branches(inner, document)]
    return [shape]


def _fits(given, taken):
    if "type" not in taken:
        return True
    if given.get("nullable") and not taken.get("nullable"):
        return False
    if (given.get("type"), taken["type"]) == ("integer", "number"):
        return True
    return given.get("type") == taken["type"] and _format(taken) in (None, _format(given))


def _format(shape):
    return shape.get("format") if shape.get("type") == "string" else None


def _type(shape):
    return (_format(shape) or shape.get("type", "any")) + (" or null" if shape.get("nullable") else "")


def _tightened(was, now, place):
    if "enum" in now and "enum" not in was:
        yield f"{place} newly limited to choices"
    elif "enum" in now:
        yield from (f"{place} no longer accepts {choice!r}" for choice in was["enum"] if choice not in now["enum"])
    tighter = [key for key in UPPER if now.get(key, math.inf) < was.get(key, math.inf)]
    tighter += [key for key in LOWER if now.get(key, -math.inf) > was.get(key, -math.inf if key == "minimum" else 0)]
    tighter += [key for key in SWITCHES if now.get(key) and now[key] != was.get(key)]
    yield from (f"{place} has a tighter {key}" for key in tighter)
