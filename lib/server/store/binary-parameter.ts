/** Many values travel as one binary parameter, as a batch can hold more of them than a statement has parameters. */
export class BinaryParameter {
  readonly #parts: Buffer[] = [];
  #length = 0;

  /** Gives the arguments with which `substr` finds these bytes. */
  add(...parts: Buffer[]): [start: number, length: number] {
    const before = this.#length;
    for (const part of parts) this.#length += part.length;
    this.#parts.push(...parts);
    return [before + 1, this.#length - before];
  }

  get bytes(): Buffer {
    return Buffer.concat(this.#parts, this.#length);
  }
}
