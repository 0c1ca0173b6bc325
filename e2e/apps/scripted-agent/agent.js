// An ACP agent that does what the first word of each prompt says. It logs what it is sent to agent.log in its folder.
// Its arguments name traits: plain (no images, HTTP or resuming), login, options (modes as config options).
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const readline = require("node:readline");

const has = (trait) => process.argv.includes(trait);
const log = (entry) => fs.appendFileSync("agent.log", `${JSON.stringify(entry)}\n`);
const write = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

let sessionId = `session${process.pid}`;
let mode = "build";
let server;
let cancelled = () => {};
let requests = 0;
const answers = new Map();

const update = (sessionUpdate, fields) =>
  write({ method: "session/update", params: { sessionId, update: { sessionUpdate, ...fields } } });
const say = (text, kind = "agent_message_chunk") => update(kind, { content: { type: "text", text } });

async function ask(toolCall) {
  const id = `request${++requests}`;
  const options = [
    { optionId: "always", name: "Always allow", kind: "allow_always" },
    { optionId: "once", name: "Allow once", kind: "allow_once" },
    { optionId: "no", name: "Reject", kind: "reject_once" },
  ];
  write({ id, method: "session/request_permission", params: { sessionId, toolCall, options } });
  const { outcome } = await new Promise((resolve) => answers.set(id, resolve));
  return outcome.optionId ?? outcome.outcome;
}

async function tool(name, args) {
  const headers = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
  for (const header of server.headers) headers[header.name] = header.value;
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });
  return (await (await fetch(server.url, { method: "POST", headers, body })).json()).result.content[0].text;
}

const scripts = {
  async edit() {
    say("The heading is set in the stylesheet.", "agent_thought_chunk");
    const entries = [
      { content: "Find the heading", status: "completed" },
      { content: "Make it smaller", status: "in_progress" },
    ];
    update("plan", { entries });
    for (const chunk of ["I will make it **sma", "ller**. <b>raw</b> ![tracker](/pixel.png)"]) say(chunk);
    const [oldText, newText] = ["42px", "32px"].map((size) => `h1 {\n  font-size: ${size};\n}\n`);
    const content = [{ type: "diff", path: `${process.cwd()}/style.css`, oldText, newText }];
    update("tool_call", { toolCallId: "edit", title: "Edit style.css", kind: "edit", content });
    const answer = await ask({ toolCallId: "edit" });
    update("tool_call_update", { toolCallId: "edit", status: answer === "once" ? "completed" : "failed" });
    say(`In ${mode} mode the edit got: ${answer}.`);
  },
  async tools() {
    say(`Own tool got: ${await ask({ toolCallId: "a", title: "mcp__proofpin__reply", kind: "other" })}. `);
    say(await tool("wait_for_feedback", {}));
    await tool("reply", { note: 1, text: "Replied through MCP", status: "done" });
    say(` Command got: ${await ask({ toolCallId: "b", title: "proofpin_reply", kind: "execute" })}.`);
  },
  async wait() {
    say("Waiting to be stopped.");
    await new Promise((resolve) => {
      cancelled = resolve;
    });
    return "cancelled";
  },
  hang: () => new Promise(() => {}),
  crash() {
    say("About to crash.");
    console.error("out of cheese");
    process.exit(3);
  },
  error() {
    throw { code: -32603, message: "Rate limit reached" };
  },
  rubbish() {
    console.log("Debugger attached.");
    say("Still here.");
  },
  children() {
    const start = (detached) => spawn("sleep", ["600"], { detached, stdio: "ignore" }).pid;
    setInterval(() => {}, 1000);
    process.on("SIGTERM", () => {});
    say(`Processes ${process.pid} ${start(false)} ${start(true)}.`);
  },
  // Streams numbered words: as one text, or with "mixed" between tool calls.
  async flood(count, style) {
    for (let n = 0; n < Number(count); n++) {
      if (style === "mixed" && n % 2)
        update("tool_call", { toolCallId: `t${n}`, title: `w${n}w`, status: "completed" });
      else say(`w${n}w${n % 60 === 59 ? "\n\n" : " "}`);
      if (process.stdout.writableNeedDrain) await new Promise((resolve) => process.stdout.once("drain", resolve));
    }
    say("\n\nThe flood is over.");
  },
};

function opened(params) {
  [server] = params.mcpServers;
  const modes = [
    { id: "build", value: "build", name: "Build" },
    { id: "plan", value: "plan", name: "Plan" },
  ];
  if (!has("options")) return { sessionId, modes: { currentModeId: mode, availableModes: modes } };
  return { sessionId, configOptions: [{ id: "how", category: "mode", currentValue: mode, options: modes }] };
}

const methods = {
  initialize() {
    const able = !has("plain");
    return {
      protocolVersion: 1,
      agentCapabilities: { loadSession: able, promptCapabilities: { image: able }, mcpCapabilities: { http: able } },
      authMethods: [{ id: "key", name: "Log in", description: "Run scripted login" }],
    };
  },
  "session/new"(params) {
    if (has("login") && !fs.existsSync("logged-in")) throw { code: -32000, message: "Authentication required" };
    return opened(params);
  },
  "session/load"(params) {
    sessionId = params.sessionId;
    for (let n = 0; n < 3000; n++) say("Replayed. ");
    return opened(params);
  },
  "session/set_mode"({ modeId }) {
    mode = modeId;
  },
  "session/set_config_option"({ value }) {
    mode = value;
  },
  "session/cancel": () => cancelled(),
  async "session/prompt"({ prompt: [{ text }] }) {
    const [word, ...rest] = (text.match(/^> (.*)/m)?.[1] ?? text).split(" ");
    const script = scripts[word] ?? (() => say(`Heard: ${[word, ...rest].join(" ")}`));
    return { stopReason: (await script(...rest)) ?? "end_turn" };
  },
};

readline.createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (!method) return answers.get(id)(result);
  log({ method, params, at: performance.timeOrigin + performance.now() });
  try {
    const answer = await methods[method]?.(params);
    if (id !== undefined) write({ id, result: answer ?? {} });
  } catch ({ code = -32603, message }) {
    write({ id, error: { code, message } });
  }
});
