"""Each target yields trials for ever: an input, and a call that may refuse it but not crash."""

import itertools
import json
import re
import tomllib
from contextlib import suppress
from functools import partial
from unittest.mock import patch

from pbem import Refused
from pbem.core.log import chain
from pbem.core.orders.order_set import CONTROL_WORDS
from pbem.mail.replies import dispatch
from pbem.mail.reply_keys import ReplyKey
from pbem.mail.sending.writer import Writer
from pbem.mail.settings import Settings
from pbem.referee import audit, components, library, seals
from pbem.referee.audit import exports as export_format
from pbem.referee.decide.requests import REQUESTS
from tests.fuzz import mutation
from tests.mail.support import block, parse, reply
from tests.support import run
from tests.support import start as start_named

TITLES = library.titles()
LARGEST_SEED = 3000  # characters of a scenario: the big ones are slow, and read no differently


def start(host, scenario, **more):
    """The name enters the dice, so it must not depend on what ran before."""
    return start_named(host, scenario, f"f{len(host.games())}", **more)


def some_scenario(rng, title):
    found = sorted(map(library.scenario, library.scenario_ids([title])), key=lambda s: len(s.text))
    return rng.choice([each for each in found if len(each.text) < LARGEST_SEED] or found[:3])


def some_game(host, rng, title):
    chosen = some_scenario(rng, title)
    options = [option for option in chosen.game.options if rng.random() < 0.5]
    while True:
        try:
            return start(host, chosen.id, seed=rng.randrange(1000), options=options)
        except Refused:  # not every option fits every scenario
            options.pop()


def play(game, messages):
    """What was accepted must be playable, and fit to print."""
    for side in itertools.islice(
        iter(lambda: next(iter(game.match.ledger.waiting), 0), 0), messages
    ):
        with suppress(Refused):
            game.submit(side, game.suggest(side), mail=False)
    for side in game.match.created.sides:
        game.papers.report(side)
        game.papers.roster(side)
    game.papers.status_text(None)
    game.papers.map(None, png=False)


def orders(host, rng, title, table=False):
    def trial(game, side, text, checking):
        length = host.store.length(game.stream)
        try:
            game.check(side, text) if checking else game.submit(side, text, mail=False)
        except Refused:
            assert host.store.length(game.stream) == length
            raise
        game.papers.report(side)

    def verified(game):
        assert (verdict := game.verify()).ok, verdict.first_fault

    while True:
        if table:
            game = start(host, some_scenario(rng, title).id, table=True)
        else:
            game = some_game(host, rng, title)
        language = game.match.game.language
        forms = [form for verb in language.verbs.values() for form in verb.forms]
        forms += [request.form for word, request in REQUESTS.items() if word != "resign"]
        forms += [f"standing {kind} NAME" for kind in language.choices]
        forms += [f"if NAME {each} N: pass" for each in language.conditions]
        forms += [f"stop if {each} NAME" for each in language.conditions]
        for _ in range(15):
            if game.match.over:
                break
            side = rng.choice([*game.match.ledger.waiting] or game.match.created.sides)
            player = rng.choice(["built-in", "random"])
            good = "" if table else game.suggest(side, player, rng.random() < 0.5)
            names = mutation.words_of(f"{good} {game.papers.status_text(side)}")
            words = [*names, *mutation.words_of(" ".join(forms).lower()), *CONTROL_WORDS]

            def fill(found, names=names):
                kind = {"N": r"\d{1,2}", "HEX": r"\d{4}"}.get(found[0], r"[A-Z].*")
                return rng.choice([name for name in names if re.fullmatch(kind, name)] or names)

            for attempt in range(10):
                lines = good.splitlines()[: rng.choice([0, 3, 8, 30])]
                if not lines or rng.random() < 0.4:
                    form = re.sub(r"\b[A-Z]+\b", fill, rng.choice(forms))
                    form = re.sub(r"\w+(\|\w+)+", lambda m: rng.choice(m[0].split("|")), form)
                    form = re.sub(r"\[([^]]*)\]", lambda m: rng.choice([m[1], ""]), form)
                    lines.insert(rng.randint(0, len(lines)), form)
                text = "\n".join(lines)
                text = mutation.text(rng, text, words) if rng.random() < 0.8 else text
                yield text, partial(trial, game, side, text, attempt < 7)
            if not table:
                yield f"playing on in {game.name}", partial(autoplay_once, game)
        yield f"verifying {game.name}", partial(verified, game)


def autoplay_once(game):
    if side := next(iter(game.match.ledger.waiting), None):
        game.submit(side, game.suggest(side), mail=False)


def mail(host, rng, title):
    def fail(host, what, error):
        raise error

    def trial(raw):
        with patch.object(dispatch, "trouble", fail):
            dispatch.handle(host, Settings(), raw)
        for number, letter in host.store.letters():
            host.store.sent(number)
            if letter.game and not letter.report:
                parse(writer.message(letter, seat))

    writer = Writer(host, "pbem@example.org")
    words = [
        "orders",
        "end",
        ">",
        "From:",
        "Content-Type",
        "multipart",
        "mixed",
        "alternative",
        "message",
        "rfc822",
        "text",
        "html",
        "base64",
        "quoted-printable",
        "utf-16",
        "utf-7",
        "idna",
        "hex",
        "rot13",
        "flowed",
        "delsp",
        "boundary",
        "charset*=",
        "filename*0*=",
        "=?utf-8?b?/w==?=",
        "=?x?q?=FF?=",
        "<blockquote>",
        "</div>",
        "<table>",
        "<ol",
        "start=x>",
        "<li",
        "value=->",
        "<pre>",
        "<td",
        "style=width:1e9em>",
        "&#0;",
        "&#xD800;",
        "<!--",
        "-----Original",
        "wrote:",
        "Auto-Submitted:",
    ]
    while True:
        game = start(host, some_scenario(rng, title).id)
        side = next(iter(game.match.ledger.waiting))
        seat = game.keys.seats[side]
        key = ReplyKey(game.name, side, 1, game.keys.code(side, 1))
        report = parse(
            f"From: pbem@example.org\nTo: {seat.address}\nSubject: Turn 1 ({key})\n"
            f"Message-ID: <{key}@example.org>\n\n{block('pass')}\nkey: {key}\n".encode()
        )
        for number in range(40):
            typed = f"Hello,\n{block('press très bien ' * rng.choice([1, 9]), 'pending')}\n-- \nAnn"
            message = reply(report, typed, Message_ID=f"<{number}@example.org>")
            page = "".join(f"<div>{line}</div>\n" for line in typed.splitlines())
            encoding = rng.choice(["8bit", "quoted-printable", "base64"])
            match rng.randrange(5):
                case 0:
                    message.set_content(mutation.text(rng, page, words), "html", cte=encoding)
                case 1:
                    message.add_alternative(page, "html", cte=encoding)
                    message.set_boundary("part")
                case 2:
                    message.add_attachment(typed, filename="orders.txt", cte=encoding)
                    message.set_boundary("part")
                case 3:
                    message.set_param("format", "flowed")
            raw = mutation.data(rng, message.as_bytes(), words)
            yield raw, partial(trial, raw)


def tables(host, rng, title):
    def trial(folder, scenario):
        components.load(title, folder)
        play(start(host, scenario, components=folder), 2)

    shipped = components.shipped(title)
    for number in itertools.count():
        name, scenario = rng.choice([*shipped]), some_scenario(rng, title)
        head, *rows = shipped[name].splitlines()
        used = [row for row in rows if any(f'"{c}' in scenario.text for c in row.split(",")[1:2])]
        rows = rng.sample(rows := used or rows, min(len(rows), rng.choice([1, 1, 4])))
        words = mutation.words_of(shipped[name][:3000])
        if rng.random() < 0.2:
            data = mutation.data(rng, "\n".join([head, *rows]).encode(), words)
        else:
            cells = rows[0].split(",")
            at = rng.randrange(len(cells))
            cells[at] = mutation.text(rng, cells[at], words)
            data = "\n".join([head, ",".join(cells), *rows[1:]]).encode()
        (folder := host.home / f"tables-{title}-{number}").mkdir(exist_ok=True)
        (folder / f"{name}.csv").write_bytes(data)
        yield (name, scenario.id, data), partial(trial, folder, scenario.id)


def scenarios(host, rng, title):
    def trial(data):
        file.write_bytes(data)
        play(start(host, file), 2)

    file = host.home / "mine.toml"
    while True:
        text = some_scenario(rng, title).text
        for _ in range(20):  # most that is not TOML any more would only test the TOML library
            data = mutation.data(rng, text.encode(), mutation.words_of(text))
            with suppress(ValueError):
                if rng.random() < 0.1 or tomllib.loads(data.decode()) != tomllib.loads(text):
                    break
        changed = set(data.splitlines()) ^ set(text.encode().splitlines())
        yield (text[:120], sorted(changed)), partial(trial, data)


def exports(host, rng, title):
    """Spoiled in transit, or rewritten and signed again by whoever made the game."""

    def trial(data, true):
        file.write_bytes(data)
        with suppress(Refused):
            copy = audit.read(data)
            assert not (true and audit.verify(copy).ok) or copy.records == true
        page = host.home / "replay.html"
        for command in (["verify"], rng.choice([["luck"], ["roll", 1], ["replay", "-o", page]])):
            run(host.home, command[0], file, *command[1:])

    file = host.home / "copy.jsonl"
    while True:
        game = some_game(host, rng, title)
        for _ in range(3):
            autoplay_once(game)
        good = game.export(rng.choice([None, *game.match.created.sides]))
        true = audit.read(good).records
        for _ in range(50):
            if rng.random() < 0.3:
                data = mutation.data(rng, good)
                yield set(data.splitlines()) - set(good.splitlines()), partial(trial, data, true)
                continue
            records = host.store.records(game.stream)
            topic = rng.choice(sorted({record.topic for record in records}))
            at = rng.choice([n for n, record in enumerate(records) if record.topic == topic])
            value = mutation.json(rng, json.loads(records[at].payload))
            payload = json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()
            records[at] = records[at]._replace(payload=payload)
            yield (topic, payload[:600]), partial(trial, resigned(game, records), None)


def resigned(game, records):
    head, chained = chain.GENESIS, []
    for record in records:
        head = chain.link(head, chain.digest(record.salt, record.topic, record.payload))
        chained.append(record._replace(head=head))
    seal = str(seals.sign(game.keys.signing, len(records), head))
    header = export_format.Header(chain.FORMAT, game.name, None, len(records), seal)
    lines = (
        b'{"n":%d,"topic":"%s","data":%s,"salt":"%s","head":"%s"}'
        % (n, topic.encode(), payload, salt.hex().encode(), head.hex().encode())
        for n, (topic, payload, salt, head) in enumerate(chained, 1)
    )
    return export_format.encode(audit.Copy(header)) + b"\n".join(lines)


TARGETS = {each.__name__: each for each in (orders, mail, tables, scenarios, exports)}
TARGETS["table-orders"] = partial(orders, table=True)
