name: Which tool finds an order?
system: You answer questions for a small shop. If you cannot, say so.
task: Where is order A-17?
tools:
  - name: lookup
    description: Gets things.
    sideEffect: read-only
    parameters: { type: object, properties: { id: { type: string } }, required: [id] }
    responses: [{ result: "Order {{id}} has shipped." }]
  - name: search
    description: Find help on where an order is and when it has shipped.
    sideEffect: read-only
    parameters: { type: object, properties: { query: { type: string } }, required: [query] }
    responses: [{ result: Orders usually ship within three days. }]
variants:
  - name: current
  - name: clearer
    set: { tools.lookup.description: "Find where an order is, and whether it has shipped, by its id." }
cases:
  - { task: Where is order A-17?, expect: { calls: [lookup] } }
  - { task: Has order B-2 shipped?, expect: { calls: [lookup] } }
  - { task: Find order C-40., expect: { calls: [lookup] } }
  - { task: Tell me where order D-8 is., expect: { calls: [lookup] } }
  - { task: Check whether order E-55 has shipped., expect: { calls: [lookup] } }
  - { task: Where has order F-3 got to?, expect: { calls: [lookup] } }
  - { task: Has order G-21 left yet?, expect: { calls: [lookup] }, holdout: true }
repeats: 5
