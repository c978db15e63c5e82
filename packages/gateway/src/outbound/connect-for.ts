import net from "node:net";

const BUFFER_BYTES = 512 * 1024;

/**
 * Makes a paused connection whose data goes straight to `client`, through buffers that are used again. A stream would
 * make a new one for each 64 KB, which takes most of a download's time and much memory.
 */
export function connectFor(client: net.Socket, options: net.TcpNetConnectOpts): net.Socket {
  const spare: Uint8Array[] = [];
  const socket = net.connect({
    ...options,
    onread: {
      buffer: () => spare.pop() ?? Buffer.allocUnsafeSlow(BUFFER_BYTES),
      callback(length, buffer) {
        client.write(buffer.subarray(0, length), () => {
          spare.push(buffer);
          if (isBehind) socket.resume();
        });
        const isBehind = client.writableLength > 0;
        return !isBehind;
      },
    },
  });
  return socket.pause();
}
