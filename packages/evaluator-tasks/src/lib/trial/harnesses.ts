// Programs that call an evaluator as LangSmith does. Each reads `{ code, args, limitMs }` from standard input and
// writes `{ result }` or `{ error }` to descriptor 3, which leaves standard output to the evaluator's own prints.
// Each also ends itself soon after the limit, in case the process that should kill it has died.

export const PYTHON_HARNESS: string = `
import json, os, signal, sys, traceback, types

job = json.load(sys.stdin)
if hasattr(signal, "alarm"):
    signal.alarm(job["limitMs"] // 1000 + 2)
args = job["args"]

def call():
    scope = {"__name__": "evaluator"}
    exec(compile(job["code"], "evaluator.py", "exec"), scope)
    if callable(scope.get("evaluate")):
        return scope["evaluate"](types.SimpleNamespace(run=args[0], example=(args + [None])[1]))
    if not callable(scope.get("perform_eval")):
        raise NameError("the code defines neither perform_eval(run) nor evaluate(ctx)")
    return scope["perform_eval"](*args)

def plain(value):
    if hasattr(value, "item"):
        return value.item()
    raise TypeError("the result holds a " + type(value).__name__ + ", which is not JSON")

try:
    reply = json.dumps({"result": call()}, allow_nan=False, default=plain)
except BaseException as error:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "evaluator.py"]
    place = " (line %d)" % lines[-1] if lines else ""
    reply = json.dumps({"error": "%s: %s%s" % (type(error).__name__, error, place)})
sys.stdout.flush()
with os.fdopen(3, "w") as channel:
    channel.write(reply)
os._exit(0)
`;

export const JAVASCRIPT_HARNESS: string = `
const fs = require("node:fs");
const vm = require("node:vm");

async function call({ code, args, limitMs }) {
  const entry = \`
    if (typeof evaluate === "function") evaluate({ run: __args[0], example: __args[1] });
    else if (typeof performEval === "function") performEval(...__args);
    else throw new ReferenceError("the code defines neither performEval(run) nor evaluate(ctx)");\`;
  const context = vm.createContext({ console, __args: args });
  const timeout = limitMs + 2000;
  vm.runInContext(code, context, { filename: "evaluator.js", timeout });
  return vm.runInContext(entry, context, { timeout });
}

function finite(_key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError("the result holds " + value);
  return value;
}

require("node:stream/consumers").json(process.stdin).then(call)
  .then((result) => JSON.stringify({ result: result ?? null }, finite))
  .catch((error) => {
    const line = /evaluator\\.js:(\\d+)/.exec(error?.stack)?.[1];
    return JSON.stringify({ error: String(error) + (line ? " (line " + line + ")" : "") });
  })
  .then((reply) => fs.createWriteStream("", { fd: 3 }).end(reply));
`;
