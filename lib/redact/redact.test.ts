import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRedactor, MARKER, patternProblem } from ".";

const { text, value } = createRedactor([]);
const random = (length: number) => "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Pd5Gf0Js".repeat(8).slice(0, length);
const hex = (length: number) => "9f86d081884c7d659a2feaa0c55ad015".repeat(2).slice(0, length);
const UUID = "631e3d97-9043-41f7-88bb-197797e0f508";
const fence = (side: string) => `-----${side} RSA PRIVATE KEY-----`;
const KEY_LINES = [fence("BEGIN"), `MII${random(61)}`, random(64), "Aw9x==", fence("END")];
const MASKED_LINES = [fence("BEGIN"), MARKER, MARKER, MARKER, fence("END")];

const KEYS = [
  ["sk-", `ant-api03-${random(90)}`],
  ["sk-", random(48)],
  ["sk_", `live_${random(24)}`],
  ["gh", `p_${random(36)}`],
  ["github_", `pat_${random(70)}`],
  ["gl", `pat-${random(20)}`],
  ["xox", `b-1234567890-${random(24)}`],
  ["AK", "IAIOSFODNN7EXAMPLE"],
  ["AI", `za${random(35)}`],
  ["npm", `_${random(36)}`],
  ["hf", `_${random(34)}`],
  ["SG", `.${random(22)}.${random(43)}`],
  ["ey", `J${random(30)}.eyJ${random(50)}.${random(43)}`],
].map((parts) => parts.join(""));

/** The secret stands between « and ». */
const SECRETS = [
  "DB_PASSWORD=«hunter2»",
  "export DB_PASSWORD='«two words»' && run",
  "DB_PASSWORD=«supersecretpassword»\r\nPORT=80",
  "DB_PASSWORD=«p@ss(w0rd)&x»",
  "PGPASSWORD=«swordfish» psql -h db",
  `     3→API_KEY=«${hex(32)}»`,
  `    12\tSTRIPE_KEY=«${random(20)}»`,
  `+AWS_SECRET_ACCESS_KEY=«${random(20)}/${random(19)}»`,
  `-SECRET_KEY_BASE=«${hex(64)}»`,
  `.env:4:GITHUB_TOKEN_CI=«${hex(40)}»`,
  String.raw`A=1\nJWT_SECRET=«shhhhh»\nB=2`,
  "  password: «swordfish»\n  port: 5432",
  "  password: «swordfish» # rotate",
  "  password: «mySecretPassword»",
  "DB_PASSWORD=«correct.horse»",
  "db_password=«my_secret»",
  'passphrase: "«Correct horse battery»"',
  `aws configure set aws_secret_access_key «${random(40)}»`,
  "ENV DB_PASSWORD «swordfish»",
  "spring.datasource.password=«s3cret»",
  `aws_secret_access_key = «${random(40)}»`,
  '{"client_secret": "«a \\" b»", "n": 1}',
  String.raw`{\"password\":\"«hunter2»\"}`,
  `const apiKey: string = "«${hex(32)}»";`,
  `'token' => '«${UUID}»',`,
  `os.environ["API_TOKEN"] = "«${random(12)}»"`,
  `//registry.example.com/:_authToken=«${UUID}»`,
  "Server=db;User Id=sa;Password=«Swordfish»;Encrypt=true",
  `https://example.com/a?access_token=«${random(20)}»&page=2`,
  "postgres://app:«p@ss:w0rd»@db.example.com:5432/shop",
  "redis://:«ab/cd»@cache",
  `https://«${hex(40)}»@example.com/shop.git`,
  `curl -H "Authorization: Bearer «${hex(12)}»" https://example.com`,
  "authorization: Basic «dXNlcjpwYXNz»",
  `OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer «${random(20)}»"`,
  `curl -H 'x-api-key: «${random(20)}»'`,
  `Cookie: «sid=${random(20)}; theme=dark»\nHost: a`,
  `use Bearer «${random(30)}» for it`,
  "login --password «swordfish» --user me",
  "login --password=«swordfish» --user me",
  `deploy --token «${random(20)}»`,
  "curl -u me:«swordfish» https://example.com",
  "mysql -u root -p«swordfish» shop",
  "machine example.com login me password «swordfish»",
  "CREATE USER app WITH PASSWORD '«swordfish»';",
  "<password>«swordfish»</password>",
  "the password is «hunter2-Xy9»",
  "My password is «hunter2». Try again",
  "Password for the staging database is: `«Tr0ub4dor&3»`",
  'the admin password was "«P@ssword!»", I think',
  "I changed the root password to **«Winter2027»**.",
  "log in as admin with password «s3cretpw» and look",
  `the password is now «${random(12)}/${random(12)}»`,
  "- name: DB_PASSWORD\n  value: «swordfish»",
  "password: «[x9(Qz]<b7{Kp>)2»",
  "db.password=«Xk(3)q[Zr]7w»",
  '{"password": "«)7xQ,;pL$2vB»"}',
  "DB_PASSWORD=«Winter(2027)!»",
  "password: «Winter(2027)!»",
  "create user app with password '«swordfish»';",
  "alter user app identified by '«swordfish»';",
  "curl -su me:«swordfish» https://example.com",
  "mysql -h db \\\n  -u root \\\n  -p«swordfish» shop",
  'run(["tool", "--api-key", "«abc123def»"])',
  "define('DB_PASSWORD', '«swordfish»');",
  'os.getenv("DB_PASSWORD", "«swordfish»")',
  'process.env.JWT_SECRET || "«swordfish»"',
  '{"name":"db_password","value":"«swordfish»"}',
  "\u001b[36mpassword\u001b[0m: \u001b[32m«swordfish»\u001b[0m",
  "app:«swordfish»@tcp(db:3306)/shop",
  "API_KEY=«48151623»",
  "pin: «4815»",
  '{"user":"a","password":«48151623»,"port":80}',
  '{"user": {"api_key": «48151623»}}',
  "Driver=x;Uid=sa;Pwd=«swordfish»;",
  "Secret access key: «abc123def456»",
  `https://hooks.slack.com/services/«T000/B000/${random(24)}»`,
];

const INNOCENT = [
  `commit ${hex(40)}`,
  `session_id: ${UUID}`,
  `cacheKey: "${hex(64)}"`,
  `key: "${UUID}"`,
  `"integrity": "sha512-${random(86)}=="`,
  `toolu_01${random(22)} msg_01${random(22)}`,
  '"input_tokens": 182340, max_tokens=4096, MAX_TOKENS=100000, token: 1234567',
  '{"max_token":12345,"eos_token":2} {"max_token": 12345}',
  "const token = await getToken(user);",
  "const password = req.body.password;",
  "function login(user: string, password: string) {",
  "  password: z.string().min(8),",
  "  password: hashedPassword,",
  "password = user_password",
  "{\n  password: hashedPassword\n}",
  "const password = process.env.PASSWORD!",
  'const STORAGE_PREFIX_KEY = "saved-theme"',
  'INVALID_PASSWORD: "Invalid email or password",',
  "def login(self, password=None):",
  "connect(user=user, password=password)",
  'SECRET_KEY = os.environ["SECRET_KEY"]',
  "API_KEY=process.env.API_KEY",
  "if (password === other) return",
  'password: "Enter your password"',
  'input("Password: ") + ask("x")',
  "API_KEY=$API_KEY TOKEN=$(cat file) PASSWORD= SECRET=<secret> API_KEY=your-api-key",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the text is source code
  "Authorization: `Bearer ${token}`, postgres://app:${PASSWORD}@db",
  "TOKEN_URL=https://example.com/oauth SECRET_NAME=shop-production PWD=/home/dev",
  "src/auth/token.ts:120: token",
  "/etc/passwd:root",
  "--- PASS: TestCheckout/empty_cart_2 (0.00s)",
  "Forgot your password: click the link",
  "The password is incorrect. A password is required! The password is `undefined`, or the password is $DB_PASSWORD2",
  "the password is base64-encoded, the password is SHA-256 hashed, the password is argon2id, the password is s3-hosted",
  "a password is 12-character text, and a password is 8-128 characters long",
  "send the password to server01, with password config.db2 or with password password_2",
  "the password is hash2(input), and the password for it is /run/secrets/db1",
  "http://localhost:3000/users/@me git@example.com:acme/shop.git ssh://git@example.com",
  "task-runner-configuration-for-tests sk-fading-circle-animation-delay",
  "docker login --password-stdin; mkdir -p a/b; docker run -u 1000:1000 x",
  '<li key={item.id} data-key="row-12">',
  `if (pem.startsWith("${fence("BEGIN")}")) return stripArmourFromPrivateKey(pem, "${fence("END")}");`,
];

const plain = (example: string) => example.replace(/[«»]/g, "");
const seeded = { seed: 7, numRuns: 1000 };

describe("text", () => {
  test.each(KEYS)("masks the key %s wherever it stands", (key) => {
    for (const around of ["§", "use § now", "it is §.", '"§"', "a\\n§\\n", "\u001b[31m§\u001b[0m", "x%3D§&y", "é§é"]) {
      expect(text(around.replace("§", key))).toBe(around.replace("§", MARKER));
    }
  });

  test.each(SECRETS)("masks %s", (example) => expect(text(plain(example))).toBe(example.replace(/«.*»/, MARKER)));
  test.each(INNOCENT)("leaves %s", (example) => expect(text(example)).toBe(example));

  test.each<[string, (lines: string[]) => string]>([
    ["as a file", (lines) => lines.join("\r\n")],
    ["behind line numbers", (lines) => lines.map((line, i) => `  ${1000 + i}→${line}`).join("\n")],
    ["in a diff", (lines) => lines.map((line) => `+${line}`).join("\n")],
    ["in JSON", (lines) => JSON.stringify({ private_key: lines.join("\n") })],
    ["without its end", (lines) => `${lines.slice(0, 3).join("\n")}\nmore text`],
    ["without its start", (lines) => `some text\n${lines.slice(2).join("\n")}`],
  ])("masks a private key %s", (_name, write) => expect(text(write(KEY_LINES))).toBe(write(MASKED_LINES)));

  test("masks each of many lines as it would alone", () => {
    const lines = fc.array(fc.constantFrom(...SECRETS.map(plain), ...KEYS, ...INNOCENT.slice(0, -1)));
    fc.assert(
      fc.property(lines, (all) => void expect(text(all.join("\n"))).toBe(all.map(text).join("\n"))),
      seeded,
    );
  });

  test("is idempotent on any mixture of fragments", () => {
    const fragments = [...SECRETS.flatMap((secret) => secret.split(/[«»]/)), ...KEYS, ...KEY_LINES, MARKER, " ", '"'];
    const custom = createRedactor(["[A-Z]{4}", "\\d+"]);
    const mixture = fc.array(fc.oneof(fc.constantFrom(...fragments), fc.string({ unit: "binary", maxLength: 3 })));
    fc.assert(
      fc.property(mixture, (parts) => {
        for (const redact of [text, custom.text]) expect(redact(redact(parts.join("")))).toBe(redact(parts.join("")));
      }),
      seeded,
    );
  });

  // Quadratic work on any of these would outlast the test runner's patience by minutes.
  test.each([
    "key=",
    'password="',
    "token:",
    "set password for ",
    "password is a1,",
    "token=a(",
    "password '",
    "curl -u ",
    " -p",
    '"\\n a',
    '\\"',
    "\u001b[0m",
    "a:@tcp(",
    '"value": "a", "name": "key", ',
    "pwd=a1,pwd=",
    "eyJ-",
    "sk-",
    "://a:",
    "://a:@",
    "--token ",
    "<a-b>",
    "a",
    fence("BEGIN"),
  ])("gets through half a megabyte of %j", (unit) => {
    const masked = text(`${unit.repeat(5e5 / unit.length)}\n${KEYS[0]}`);
    expect(masked.endsWith(MARKER)).toBe(true);
  });
});

describe("value", () => {
  test("masks by content and by key, and leaves its argument alone", () => {
    const record = (secret: (clear: string) => string, lines: string[]) => ({
      session_id: UUID,
      usage: { input_tokens: 12, token: 5 },
      tool_input: {
        password: secret("swordfish"),
        headers: { Authorization: `Bearer ${secret("abc123")}` },
        env: [{ name: "DB_PASSWORD", value: secret("swordfish") }],
        [`is ${secret(KEYS[0])} right?`]: "yes",
      },
      attributes: [{ key: "api_key", value: { stringValue: secret(hex(32)) } }],
      patch: lines.map((line) => `+${line}`),
    });
    const input = record(String, KEY_LINES);
    expect(value(input)).toEqual(record(() => MARKER, MASKED_LINES));
    expect(input).toEqual(record(String, KEY_LINES));
  });

  test("masks numbers, and what only the item or the line before marks as a secret", () => {
    const record = (secret: (clear: string | number) => unknown) => ({
      password: secret(48151623),
      max_token: 4096,
      args: ["--api-key", secret("abc123def"), "--password", secret("two words"), "--token", "--verbose"],
      command: ["mysql", "-u", "root", `-p${secret("swordfish")}`],
      headers: [["Authorization", `Basic ${secret("dXNlcjpwYXNz")}`]],
      required: ["password", "email"],
      outputs: { db_password: { sensitive: true, value: secret("swordfish") } },
      lines: [
        '   "name": "DB_PASSWORD",',
        `-  "value": "${secret("swordfish")}"`,
        `+  "value": "${secret("halibut")}"`,
      ],
    });
    expect(value(record((clear) => clear))).toEqual(record(() => MARKER));
  });

  test("returns the same object when nothing was masked", () => {
    const input = { a: [INNOCENT, { b: null }], password: "" };
    expect(value(input)).toBe(input);
  });

  test("keeps a field named __proto__ as a field", () => {
    expect(JSON.stringify(value(JSON.parse('{"__proto__":{"password":"x1"}}')))).toBe(
      `{"__proto__":{"password":"${MARKER}"}}`,
    );
  });

  test("is idempotent on any JSON", () => {
    const json = fc.dictionary(fc.constantFrom("password", "token", "cookie", "authorization", "a"), fc.jsonValue());
    fc.assert(
      fc.property(json, (input) => {
        const once = value(input);
        expect(value(once)).toBe(once);
      }),
      seeded,
    );
  });
});

describe("a user's patterns", () => {
  test("mask what they match", () => {
    expect(createRedactor(["ACME-\\d+", "(?i)falcon"]).text("😀 ACME-12 is Falcon")).toBe(`😀 ${MARKER} is ${MARKER}`);
  });

  test("spare what records are joined by, but not a tool's own ids", () => {
    const ids = { session_id: UUID, timestamp: "2027-01-02T00:00:00Z", model: "claude-opus-4-20250514" };
    expect(createRedactor(["\\d{4}"]).value({ ...ids, prompt: "pin 1234", tool_input: { id: "1234" } })).toEqual({
      ...ids,
      prompt: `pin ${MARKER}`,
      tool_input: { id: MARKER },
    });
  });

  test("match in keys, in numbers, and in fields that only share a name with Claude Code's own", () => {
    const record = (id: string, number: unknown) => ({
      session_id: "12345678-9043-41f7-88bb-197797e0f508",
      hook_event_name: "ElicitationResult",
      mcp_server_name: id,
      elicitation_id: id,
      tool_name: `mcp__${id}__find`,
      agent_type: id,
      source: id,
      [id]: true,
      content: { id, customer_name: id, session_id: id, type: id, model: id, [id]: { number }, message: { id } },
      tool_response: { agentId: id },
    });
    expect(createRedactor([String.raw`(CUST-)?\d{8}`]).value(record("CUST-12345678", 12345678))).toEqual(
      record(MARKER, MARKER),
    );
  });

  test("spare the ids in a background task's report", () => {
    const report = (order: string) =>
      `<task-id>b12345678</task-id><tool-use-id>toolu_0112345678</tool-use-id> order ${order}`;
    expect(createRedactor(["\\d{8}"]).text(report("12345678"))).toBe(report(MARKER));
  });

  test("keep the values of keys that are masked alike", () => {
    expect(createRedactor(["CUST-\\d+"]).value({ content: { "CUST-1": "a", "CUST-2": "b" } })).toEqual({
      content: { [MARKER]: "a", [`${MARKER} (2)`]: "b" },
    });
  });

  test("see through colours and escapes", () => {
    const { text } = createRedactor([String.raw`\bCUST-\d{8}`]);
    expect(text("\u001b[31mCUST\u001b[0m-12345678 paid")).toBe(`\u001b[31m${MARKER} paid`);
    expect(text(JSON.stringify("Paid by:\nCUST-12345678"))).toBe(JSON.stringify(`Paid by:\n${MARKER}`));
  });

  test("mask the rest of a text that is full of matches", () => {
    expect(createRedactor(["a"]).text("a ".repeat(5000))).toBe(`${MARKER} `.repeat(1000) + MARKER);
  });

  test("do not backtrack", () => {
    const input = `${"a".repeat(50_000)}!`;
    expect(createRedactor(["(a+)+$"]).text(input)).toBe(input);
  });

  test.each(["(", "a*", "(?=a)b", "(a)\\1", "a".repeat(501)])("are refused with a reason: %s", (pattern) => {
    expect(patternProblem(pattern)).not.toBeNull();
    expect(() => createRedactor([pattern])).toThrow(/cannot be used/);
  });
});
