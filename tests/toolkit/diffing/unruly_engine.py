"""An engine that knows only Magic's basic lands, and misbehaves in one way when it sees a Swamp."""

import json
import os
import subprocess
import sys
import time

HABIT = sys.argv[1]


def misbehave(request):
    reply = {"id": request["id"], "ok": True, "result": {"count": 0, "plays": []}}
    match HABIT:
        case "hangs":
            time.sleep(60)
        case "leaves-a-child":
            child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"])
            with open(sys.argv[2], "a") as pids:
                print(child.pid, file=pids)
            time.sleep(60)
        case "crashes" | "always-crashes":
            sys.exit("NullPointerException \x1b[31min Swamp.java")
        case "floods-one-line":
            while True:
                sys.stdout.write("x" * 2**20)
        case "floods-blank-lines":
            while True:
                sys.stdout.write("\n" * 1000)
        case "prints-text":
            print("DEBUG \x1b[2J swamp")
        case "prints-bytes":
            os.write(1, b"\xff\xfe{\n")
        case "answers-another-id":
            return reply | {"id": "other"}
        case "omits-the-plays":
            return reply | {"result": {"count": 0}}
        case "omits-the-count":
            return reply | {"result": {"plays": []}}
        case "reports-a-bug":
            return reply | {"ok": False, "error": {"code": "internal", "message": "oops"}}
        case "declines":
            return reply | {"ok": False, "error": {"code": "unknown", "message": "no Swamps yet"}}
    return None


if HABIT == "never-starts":
    sys.exit("no main class")
if HABIT == "chatters":
    print("> Task :run")
for number, line in enumerate(sys.stdin):
    request = json.loads(line)
    if HABIT == "chatters":
        sys.stderr.write("log " * 100_000)
    if HABIT == "tires" and number == 3:
        sys.exit(9)
    if request["op"] == "hello":
        reply = {"result": {"engine": "lands", "games": ["magic"], "operations": ["plays"]}}
    else:
        hand = request["position"]["players"]["A"]["hand"]
        plays = [{"source": card["id"], "action": "land"} for card in hand]
        upset = HABIT == "always-crashes" or any(card["card"] == "Swamp" for card in hand)
        reply = (upset and misbehave(request)) or {"result": {"count": len(plays), "plays": plays}}
    print(json.dumps({"id": request["id"], "ok": True} | reply), flush=True)
