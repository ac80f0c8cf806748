// parse-gherkin.js FOLDER: parses each feature with Cucumber's own parser, and prints its scenarios.
const fs = require('node:fs')
const path = require('node:path')
const { AstBuilder, GherkinClassicTokenMatcher, Parser, compile } = require('@cucumber/gherkin')

let id = 0
const newId = () => String(id++)
const names = fs.readdirSync(process.argv[2]).filter((name) => name.endsWith('.feature'))
for (const name of names) {
  const parser = new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher())
  const document = parser.parse(fs.readFileSync(path.join(process.argv[2], name), 'utf8'))
  for (const { name: title, steps } of compile(document, name, newId)) {
    console.log(JSON.stringify([title, ...steps.map((step) => step.text)]))
  }
}
console.log(`${names.length} features`)
