import { crc32 } from "node:zlib";
import { joinKeysOf } from "@/lib/derive/segments";
import type { Fact } from "@/lib/model/fact";

// A segment lists the checksums of its join keys. In a long session some collide, so a match is only a suspicion.

export const keysIn = (facts: readonly Fact[]): Set<string> => new Set(facts.flatMap(joinKeysOf));

export const checksumsOf = (keys: Set<string>): Set<number> => new Set(Array.from(keys, (key) => crc32(key)));

export function encodeChecksums(checksums: Set<number>): Buffer {
  const bytes = Buffer.alloc(4 * checksums.size);
  let offset = 0;
  for (const checksum of checksums) offset = bytes.writeUInt32LE(checksum, offset);
  return bytes;
}

export function holdsAny(encoded: Buffer, checksums: Set<number>): boolean {
  for (let offset = 0; offset < encoded.length; offset += 4)
    if (checksums.has(encoded.readUInt32LE(offset))) return true;
  return false;
}
