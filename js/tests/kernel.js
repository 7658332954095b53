import { Channel } from "../shared/channel";

const screenWith = (parts) => JSON.stringify({ keeping: { home: "" }, ...parts });

/** A channel whose kernel answers only when told to. */
export function connect(parts = {}) {
  const traits = { _screen: screenWith(parts), _patch: "", _done: {}, _is_saved: false };
  const handlers = new Map();
  const kernel = {
    messages: [],
    paints: 0,
    actions: () => kernel.messages.map((message) => message.action),
    emit: (event, ...given) => handlers.get(event)?.(...given),
    set(changes) {
      Object.assign(traits, changes);
      for (const name of Object.keys(changes)) kernel.emit(`change:${name}`);
    },
    answer(number, changes) {
      const screen = changes ? { _screen: screenWith(changes) } : {};
      kernel.set({ ...screen, _done: { [channel.id]: number } });
    },
  };
  const host = {
    get: (name) => traits[name],
    on: (event, handler) => handlers.set(event, handler),
    off: (event) => handlers.delete(event),
    send: (message) => kernel.messages.push(message),
  };
  const channel = new Channel(
    host,
    () => kernel.paints++,
    () => {},
  );
  return { channel, kernel };
}
