/** Each piece of a stream has a cost of its own, whatever its size. */
const PIECE_CHARS = 64 * 1024;

/** A file that is sent as it is written. */
export function downloadResponse(fileName: string, type: string, chunks: AsyncGenerator<string>): Response {
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      let piece = "";
      let next = await chunks.next();
      for (; !next.done; next = await chunks.next()) {
        piece += next.value;
        if (piece.length >= PIECE_CHARS) break;
      }
      controller.enqueue(Buffer.from(piece));
      if (next.done) controller.close();
    },
    cancel: async () => void (await chunks.return(undefined)),
  });
  return new Response(stream, {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-disposition": `attachment; filename="${fileName.replace(/[^\w.-]/g, "_")}"`,
    },
  });
}
