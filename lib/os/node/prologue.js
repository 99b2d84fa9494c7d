// Emscripten puts this into its own script, which every thread loads.
Object.assign(globalThis, { fxgateHost: require("./host.js"), Worker: require("./threads.js").Thread });
