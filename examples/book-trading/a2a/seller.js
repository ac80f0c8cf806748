// The Seller of ../spec.ts on the A2A SDK. usage: node seller.js [PORT [0.3]]
const { randomUUID } = require('crypto')
const express = require('express')
const { Role, TaskState } = require('@a2a-js/sdk')
const { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } = require('@a2a-js/sdk/server')
const { UserBuilder, agentCardHandler, jsonRpcHandler } = require('@a2a-js/sdk/server/express')

const [port = 4000, protocolVersion = '1.0'] = process.argv.slice(2)
const stock = new Map([['Dune', 40], ['Emma', 25]])
const dues = new Map()
let receipts = 0

const isText = (text, longest) => typeof text === 'string' && text !== '' && [...text].length <= longest

function tellStock (title) {
  return isText(title, 60) ? ['inform', String(stock.get(title) ?? 0)] : ['not-understood']
}

function makeOffer ({ '@type': type, book, copies, coupon, note }, conversation) {
  const isGift = type === 'GiftOrder'
  const isValid = isText(book?.title, 60) &&
    (book.isbn === undefined || (isText(book.isbn, 13) && /^97[89]\d{10}$/.test(book.isbn))) &&
    Number.isInteger(copies) && copies >= 1 && copies <= 20 &&
    [undefined, 'STUDENT', 'STAFF'].includes(coupon) &&
    (!isGift || isText(note, 40))
  if (!isValid) return ['not-understood']
  if (!stock.has(book.title)) return ['refuse']
  const price = copies >= 10 ? 9 : coupon ? 11 : 12
  const due = isGift ? copies * 12 + 3 : copies * price
  dues.set(conversation, due)
  return ['propose', { total: due }]
}

function takePayment ({ amount }, conversation) {
  const due = dues.get(conversation)
  dues.delete(conversation)
  if (typeof amount !== 'number' || !(amount >= 0 && amount <= 1000)) return ['not-understood']
  if (amount < due) return ['failure']
  return ['inform', { number: 'R-' + ++receipts, change: Math.round((amount - due) * 100) / 100 }]
}

function dropOffer (_, conversation) {
  dues.delete(conversation)
  return []
}

const handlers = new Map([
  ['query-ref', tellStock], ['cfp', makeOffer], ['accept-proposal', takePayment], ['reject-proposal', dropOffer]
])

// A trade is a task that waits for the buyer's word. A query is answered by a message.
async function execute ({ userMessage, taskId, contextId, task }, bus) {
  const act = userMessage.metadata?.performative
  const handle = handlers.get(act) ?? (() => ['not-understood'])
  const [performative, value = ''] = handle(userMessage.parts[0]?.content.value ?? '', contextId)
  const message = {
    messageId: randomUUID(),
    contextId,
    role: Role.ROLE_AGENT,
    parts: [{ content: { $case: typeof value === 'string' ? 'text' : 'data', value } }],
    metadata: { performative }
  }
  if (act === 'query-ref') {
    bus.publish(AgentEvent.message(message))
  } else {
    const state = performative === 'propose' ? TaskState.TASK_STATE_INPUT_REQUIRED : TaskState.TASK_STATE_COMPLETED
    const opened = { id: taskId, contextId, status: { state: TaskState.TASK_STATE_WORKING }, history: [], artifacts: [] }
    bus.publish(AgentEvent.task(task ?? opened))
    bus.publish(AgentEvent.statusUpdate({ taskId, contextId, status: { state, message } }))
  }
  bus.finished()
}

const app = express()
const server = app.listen(Number(port), '127.0.0.1', () => {
  const url = `http://127.0.0.1:${server.address().port}`
  const card = {
    name: 'Seller',
    description: 'Sells two books',
    version: '1',
    supportedInterfaces: [{ url: url + '/rpc', protocolBinding: 'JSONRPC', protocolVersion }],
    capabilities: {},
    defaultInputModes: ['application/json', 'text/plain'],
    defaultOutputModes: ['application/json', 'text/plain'],
    skills: []
  }
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), { execute, cancelTask: async () => {} })
  const legacyCompat = { enabled: protocolVersion === '0.3' }
  app.use('/.well-known/agent-card.json', agentCardHandler({ agentCardProvider: requestHandler, legacyCompat }))
  app.use('/rpc', jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat }))
  console.log(url)
})
