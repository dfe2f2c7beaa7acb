import { LazyStruct } from '@crossweave/proto'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findCycles, GRAPH_KEY, mergeGraphs, readGraph, waves } from '../src/index.ts'

const edge = (by, of, to = 'a') => ({ by, of: { resource: of }, fields: [{ to, from: 'id' }] })
const edges = (text) => text.split(' ').map(([by, of]) => edge(by, of))

describe('readGraph', () => {
  test('reads a lazy or a plain context, and gives an empty graph for none', () => {
    const graph = {
      edges: [edge('a', 'b'), { by: 'a', of: { apiVersion: 'v1', kind: 'Secret', name: 's' }, fields: [] }],
    }
    expect(readGraph({ [GRAPH_KEY]: graph })).toEqual(graph)
    expect(readGraph(LazyStruct.from({ [GRAPH_KEY]: graph }))).toEqual(graph)
    for (const context of [undefined, {}, { [GRAPH_KEY]: {} }]) expect(readGraph(context)).toEqual({ edges: [] })
  })

  test.each([
    ['text', 'graph must be an object, but is a string'],
    [{ edges: {} }, 'graph.edges must be a list, but is an object'],
    [{ edges: [edge('a', 'b'), edge('', 'b')] }, 'graph.edges[1].by must be a name, but is empty'],
    [
      { edges: [{ ...edge('a', 'b'), of: { kind: 'VPC' } }] },
      'graph.edges[0].of.apiVersion must be a name, but is missing',
    ],
    [{ edges: [edge('a', 'b', 1)] }, 'graph.edges[0].fields[0].to must be a string, but is a number'],
    [{ edges: [], held: ['a'] }, 'graph.held[0] must be an object, but is a string'],
  ])('refuses %j', (graph, message) => {
    expect(() => readGraph({ [GRAPH_KEY]: graph })).toThrow(message)
  })
})

describe('mergeGraphs', () => {
  const wait = { by: 'a', of: { resource: 'b' }, from: 'id' }
  const earlier = { edges: [edge('a', 'b', 'y')], held: [{ resource: 'a' }], waits: [wait], postponed: ['p'] }

  test('takes what is held from the later graph, and unites the rest', () => {
    const later = { edges: [edge('a', 'b', 'x'), edge('c', 'b')], held: [{ resource: 'c' }], postponed: ['q', 'p'] }
    expect(mergeGraphs(earlier, later)).toEqual({
      edges: [{ ...edge('a', 'b'), fields: ['x', 'y'].map((to) => ({ to, from: 'id' })) }, edge('c', 'b')],
      held: [{ resource: 'c' }],
      waits: [wait],
      postponed: ['p', 'q'],
    })
    expect(mergeGraphs(earlier, { edges: [] })).not.toHaveProperty('held')
  })

  test('changes nothing when a graph comes back through the context', () => {
    expect(mergeGraphs(readGraph(LazyStruct.from({ [GRAPH_KEY]: earlier })), earlier)).toEqual(earlier)
  })
})

test('findCycles gives the shortest route through the first key of each cycle', () => {
  expect(findCycles(edges('yx xy ca ab bc bd dc ss ta'))).toEqual([['a', 'b', 'c'], ['s'], ['x', 'y']])
  expect(findCycles(edges('ab ac bd cd'))).toEqual([])
})

test('waves put a cycle in one wave, and ignore what is outside the keys', () => {
  expect(waves([...'edcba'], edges('ba bc cb dc ez'))).toEqual([['a', 'e'], ['b', 'c'], ['d']])
})

test('a chain longer than the call stack is deep can be ordered', () => {
  const keys = Array.from({ length: 20_000 }, (_, i) => `k${i}`)
  expect(
    waves(
      keys,
      keys.slice(1).map((of, i) => edge(keys[i], of)),
    ),
  ).toHaveLength(keys.length)
})

test('in any graph, cycles are real and what is used comes first unless there is one', () => {
  const key = fc.constantFrom(...'abcdef')
  const property = fc.property(fc.array(fc.tuple(key, key), { maxLength: 8 }), (pairs) => {
    const all = pairs.map(([by, of]) => edge(by, of))
    const cycles = findCycles(all)
    expect(findCycles(all.toReversed())).toEqual(cycles)
    for (const cycle of cycles)
      for (const [i, by] of cycle.entries()) expect(pairs).toContainEqual([by, cycle[(i + 1) % cycle.length]])
    const ordered = waves([...'abcdef'], all)
    const waveOf = (name) => ordered.findIndex((wave) => wave.includes(name))
    expect(pairs.every(([by, of]) => waveOf(of) < waveOf(by))).toBe(cycles.length === 0)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
