import { PassThrough, Readable } from "node:stream";
import zlib from "node:zlib";
import { anyText, holds, mutatedBytes, oddValue } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ExchangeMeter } from "../../src/meter/exchange-meter.ts";
import { priceReply } from "../../src/meter/price-reply.ts";
import { APIS, replyOf } from "./replies.ts";

const tokens = fc.integer({ min: 1, max: 100_000 });
const shape = fc.record({
  counts: fc.record({ input: tokens, output: tokens, cached: fc.nat(50_000) }),
  // A model's own text may look like an event that tells of no usage.
  text: fc.oneof(
    anyText,
    fc.constant('é😀\n\ndata: {"type":"message_stop","usage":{"output_tokens":0}}\n\n'),
  ),
  isStreamed: fc.boolean(),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
});
const COUNTS = { input: 1000, output: 50, cached: 200 };

async function meter(name, chunks, headers, asked = { model: APIS[name].model }) {
  const request = new PassThrough();
  const exchange = new ExchangeMeter(APIS[name].path.replace(APIS[name].model, asked.model), request);
  request.emit("data", Buffer.from(JSON.stringify(asked)));
  const counted = [];
  const reply = Object.assign(Readable.from(chunks), { statusCode: 200, headers });
  await exchange.read(reply, (each) =>
    counted.push({ ...priceReply(each, []), isEstimate: each.isEstimate }),
  );
  return counted;
}

async function costOf(name, options, asked) {
  const { body, type } = replyOf(name, { counts: COUNTS, ...options });
  const [{ usd }] = await meter(name, [body], { "content-type": type }, asked);
  return usd;
}

describe.each(Object.keys(APIS))("the %s API", (name) => {
  const exact = (counts) => [
    { usd: expect.closeTo(APIS[name].usd(counts), 9), model: expect.any(String), isEstimate: false },
  ];

  test("a reply that arrives in two parts, cut at any byte, is counted once and exactly", () =>
    holds(
      fc.asyncProperty(shape, async (each) => {
        const { body, type } = replyOf(name, each);
        for (let at = 0; at <= body.length; at++)
          expect(
            await meter(name, [body.subarray(0, at), body.subarray(at)], { "content-type": type }),
          ).toEqual(exact(each.counts));
      }),
      8,
    ));

  test("so is one that comes byte by byte, compressed or not, with no content type", () =>
    holds(
      fc.asyncProperty(shape, fc.constantFrom("identity", "gzip", "br"), async (each, encoding) => {
        const { body } = replyOf(name, each);
        const sent = { identity: body, gzip: zlib.gzipSync(body), br: zlib.brotliCompressSync(body) }[
          encoding
        ];
        const bytes = [...sent].map((byte) => Buffer.of(byte));
        expect(await meter(name, bytes, { "content-encoding": encoding })).toEqual(exact(each.counts));
      }),
      12,
    ));

  test("a stream that breaks off at any byte is counted at most once, and is not free once its text has come", async () => {
    const text = "word ".repeat(40);
    const { body, type } = replyOf(name, { counts: COUNTS, text });
    const afterText = body.indexOf("\n", body.indexOf(text));
    for (let at = 0; at <= body.length; at++) {
      const counted = await meter(name, [body.subarray(0, at)], { "content-type": type });
      expect(counted.length).toBeLessThanOrEqual(1);
      if (at >= afterText)
        expect(counted[0].usd).toBeGreaterThan(APIS[name].usd({ input: 0, output: 49, cached: 0 }));
    }
  });

  test("damaged bytes and odd figures never throw, and never give a cost below zero", () =>
    holds(
      fc.asyncProperty(
        fc.oneof(
          mutatedBytes(replyOf(name, { counts: COUNTS }).body),
          fc
            .record({ input: oddValue, output: oddValue, cached: fc.nat(9) })
            .map(({ input, output, cached }) => {
              const usage = {
                input_tokens: input,
                prompt_tokens: input,
                output_tokens: output,
                cache_creation: output,
              };
              return replyOf(name, { counts: { ...COUNTS, cached }, usage }).body;
            }),
        ),
        async (body) => {
          for (const { usd } of await meter(name, [body], { "content-type": "text/event-stream" }))
            expect(usd === null || (usd >= 0 && Number.isFinite(usd))).toBe(true);
        },
      ),
    ));

  test("a model with no price has no cost, and one that only the request names has its own", async () => {
    expect(await costOf(name, { model: "unheard-of" }, { model: "unheard-of" })).toBe(null);
    expect(await costOf(name, { model: "" })).toBeCloseTo(APIS[name].usd(COUNTS), 9);
  });
});

test("writes to the cache, web searches and service tiers have their prices", async () => {
  const written = { cache_creation_input_tokens: 3000, cache_creation: { ephemeral_1h_input_tokens: 1000 } };
  const usage = { ...written, server_tool_use: { web_search_requests: 2 } };
  expect(await costOf("messages", { usage })).toBeCloseTo(
    APIS.messages.usd(COUNTS) + (2000 * 3.75 + 1000 * 6) / 1e6 + 0.02,
    9,
  );
  for (const [service_tier, factor] of [
    ["priority", 2],
    ["flex", 0.5],
    ["default", 1],
  ])
    expect(await costOf("responses", {}, { service_tier })).toBeCloseTo(
      factor * APIS.responses.usd(COUNTS),
      9,
    );
});

test("the tier that served a request counts, and not the one that it asked for", async () => {
  const { responses } = APIS;
  const body = { ...responses.whole(responses.model, "", responses.usage(COUNTS)), service_tier: "default" };
  const [{ usd }] = await meter(
    "responses",
    [Buffer.from(JSON.stringify(body))],
    {},
    { service_tier: "priority" },
  );
  expect(usd).toBeCloseTo(responses.usd(COUNTS), 9);
});
