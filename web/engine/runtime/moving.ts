import { transfer } from "comlink";

/** Below this many bytes, cloning costs less than the bookkeeping. */
const WORTH_MOVING = 2 ** 16;

/**
 * Marks a message's large arrays to be moved to the other thread, since a browser clones them
 * several times as slowly as it copies. With `copy`, the sender keeps its own.
 */
export function moving<Message extends object>(message: Message, copy = false): Message {
  const buffers: ArrayBuffer[] = [];
  const visit = (value: unknown): unknown => {
    if (value instanceof Float32Array && value.byteLength >= WORTH_MOVING) {
      const moved = copy ? value.slice() : value;
      buffers.push(moved.buffer as ArrayBuffer);
      return moved;
    }
    if ((value as object | undefined)?.constructor !== Object) return value;
    return Object.fromEntries(
      Object.entries(value as object).map(([name, field]) => [name, visit(field)]),
    );
  };
  return transfer(visit(message) as Message, buffers);
}
