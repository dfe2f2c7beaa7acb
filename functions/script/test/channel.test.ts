import { PassThrough } from 'node:stream'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Frame, FrameReader, writeFrame } from '../src/pool/channel.ts'

function reader() {
  const seen = []
  const frames = new FrameReader({
    allocate: Buffer.alloc,
    receive: (kind, body) => seen.push([kind, [...body]]),
    corrupted: () => seen.push('corrupted'),
  })
  return { frames, seen }
}

function encode(frames) {
  const stream = new PassThrough()
  for (const [kind, body] of frames) writeFrame(stream, kind, Uint8Array.from(body))
  return stream.read()
}

it('gives back the frames that were written, however the bytes are cut', () => {
  const frame = fc.tuple(fc.constantFrom(...Object.values(Frame)), fc.array(fc.nat(255), { maxLength: 30 }))
  const property = fc.property(fc.array(frame, { minLength: 1 }), fc.integer({ min: 1, max: 50 }), (written, size) => {
    const bytes = encode(written)
    const { frames, seen } = reader()
    for (let start = 0; start < bytes.length; start += size) frames.push(bytes.subarray(start, start + size))
    expect(seen).toEqual(written)
  })
  fc.assert(property, { seed: 1 })
})

it('takes nothing that follows stray bytes for a response', () => {
  const { frames, seen } = reader()
  frames.push(Buffer.from('8 bytes!'))
  frames.push(encode([[Frame.Response, [1]]]))
  expect(seen).toEqual(['corrupted'])
})
