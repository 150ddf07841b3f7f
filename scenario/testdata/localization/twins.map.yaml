{image: twins.pgm, resolution: 0.1, origin: [0, 0, 0]}
