---@meta
-- The script API of jumptape, for editors. This file is rewritten by `jumptape rules new`.

---@alias Dice string|integer Such as "2d6+1".
---@alias Modifiers table<string, integer> By reason: { Pilot = 2, ["bad weather"] = -1 }.
---@alias Inputs table<string, any>
---@alias Unit string "seconds", "minutes", "hours", "days", "weeks", "months" or "years".
---@alias Clock "outside"|"aboard"
---@class Moment What `time.stamp` returns.

---@class Input
---@field name string
---@field type? "integer"|"number"|"money"|"text"|"boolean"|"choice"|"date"|"duration"|"place"|"dice"|"table"|"any"
---@field about? string
---@field default? any A value, or a function of the inputs before this one and of the names that were given.
---@field min? number
---@field max? number
---@field choices? any[]|fun(input: Inputs): any[]
---@field optional? boolean Whether it may be left out, and is then nil.
---@field needed? string|false|(fun(input: Inputs, given: table<string, boolean>): string?) What play asks without it.
---@field from_now? boolean For a duration: whether its months are counted by the dates from now.
---@field ask? string A question to put when the script first reads the input.

---@class Procedure
---@field about? string
---@field inputs? Input[]
---@field inputs_from? string Another procedure whose inputs this one also takes.
---@field step? boolean A part of other procedures, left out of the short list.
---@field quote? boolean Running it saves nothing.
---@field public private? boolean|(fun(input: Inputs): boolean) Its entry is kept from the players, as a note is.
---@field run? fun(input: Inputs, base: fun(input?: Inputs): any): any

---@class World What a map says of a world. What it does not say is nil.
---@field place? string Its full name, as `state.place` would hold it.
---@field name? string
---@field hex? string
---@field uwp? string
---@field port? string
---@field size? integer
---@field atmosphere? integer
---@field hydrographics? integer
---@field population? integer
---@field government? integer
---@field law? integer
---@field tech? integer
---@field belts? integer
---@field gas_giants? integer
---@field zone? "green"|"amber"|"red"
---@field bases? string
---@field remarks? string
---@field allegiance? string
---@field stars? string
---@field distance? integer From `map.near` only.
---@field [string] any

--- The merged RON tables, by file name. Read-only.
---@type table<string, any>
data = {}

--- ship.ron. Read-only.
---@type table<string, any>
ship = {}

--- The packs' settings, as campaign.ron has them. Read-only.
---@type table<string, any>
settings = {}

--- What the campaign remembers. Each key is declared in a pack's rules.ron.
---@type table<string, any>
state = {}

---@class dice
dice = {}

--- Rolls, and returns the total with its modifiers.
---@param dice Dice
---@param label? string
---@param modifiers? Modifiers
---@return integer
function dice.roll(dice, label, modifiers) end

--- Rolls against a target, and returns the margin: 0 or more succeeds.
---@param dice Dice
---@param target integer
---@param label? string
---@param modifiers? Modifiers
---@return integer
function dice.check(dice, target, label, modifiers) end

--- Whether a roll reaches a target.
---@param dice Dice
---@param target integer
---@param label? string
---@param modifiers? Modifiers
---@return boolean
function dice.succeeds(dice, target, label, modifiers) end

---@class Handful
---@field faces integer[] The dice that were kept, least first.
---@field natural integer Their total.
---@field total integer With every modifier.

--- A roll with its faces, for a natural 2, doubles, or counting sixes and ones.
---@param dice string
---@param label? string
---@param modifiers? Modifiers
---@return Handful
function dice.faces(dice, label, modifiers) end

--- Rolls a table's own dice, and returns the row.
---@param table table
---@param label? string
---@param modifiers? Modifiers
---@return any
function dice.on(table, label, modifiers) end

--- A table's row for a total. With a label, the game master can choose another.
---@param table table
---@param total integer
---@param label? string
---@return any
function dice.lookup(table, total, label) end

--- Rolls on the table with this name, such as "omens" or "jump.outcome". The name is the roll's label.
---@param name string
---@param modifiers? Modifiers
---@return string row The row's text or name.
function dice.consult(name, modifiers) end

--- The names of the roll tables that have dice.
---@return string[]
function dice.tables() end

--- Draws a card, and counts it in `drawn`. Keep that in `state`, and the deck lasts between runs.
---@param deck table How many there are of each name, or a list of cards.
---@param drawn table<string, integer> It starts as {}, and is emptied when the deck runs out.
---@param label? string
---@return any
function dice.draw(deck, drawn, label) end

--- One item of a list, each as likely as the next.
---@generic T
---@param list T[]
---@param label? string
---@return T
function dice.pick(list, label) end

--- Rolls a pool, and returns how many dice show each face that came up, most first.
---@param count integer
---@param sides integer
---@param label? string
---@return integer[]
function dice.sets(count, sides, label) end

--- The die some steps up or down a chain of dice, stopping at its ends.
---@param chain integer[]
---@param sides integer
---@param steps integer
---@return integer
function dice.step(chain, sides, steps) end

--- Adds to every roll with this label, for the rest of this procedure and all that it calls.
---@param label string
---@param amount integer
---@param reason? string
function dice.modify(label, amount, reason) end

---@class time
time = {}

--- Lets time pass on both clocks, or on one. Only the outside clock can go back.
---@param amount number|string A number, or dice.
---@param unit Unit
---@param label? string
---@param clock? Clock
function time.pass(amount, unit, label, clock) end

--- Sets the date with no time passing. Bills and remembered moments move with it.
---@param date integer
function time.set_date(date) end

--- A clock's reading in seconds; the outside one unless the other is named.
---@param clock? Clock
---@return integer
function time.now(clock) end

--- This moment, or a date, to keep in `state`. Unlike `time.now`, it does not slow the odds.
---@param date? integer
---@return Moment
function time.stamp(date) end

--- How long ago a moment was.
---@param moment Moment
---@param unit Unit
---@param clock? Clock
---@return number
function time.since(moment, unit, clock) end

--- A length of time in seconds.
---@param amount number
---@param unit Unit
---@return number
function time.seconds(amount, unit) end

--- How long a length is if it starts now. Whole months and years go by the calendar's dates.
---@param amount number
---@param unit Unit
---@return integer
function time.ahead(amount, unit) end

--- Seconds in words, such as "7d 2h".
---@param seconds number
---@return string
function time.describe(seconds) end

--- The date now, or of a moment or a reading of the outside clock.
---@param when? Moment|number
---@return string
function time.date(when) end

--- The outside clock's reading on a date.
---@param date string
---@return integer
function time.parse(date) end

---@class ledger
ledger = {}

--- Pays cash, and returns the amount as it was rounded.
---@param kind string The heading that the ledger adds it up under.
---@param amount number
---@param memo? string
---@return number
function ledger.pay(kind, amount, memo) end

--- Takes cash in, and returns the amount as it was rounded.
---@param kind string
---@param amount number
---@param memo? string
---@return number
function ledger.earn(kind, amount, memo) end

--- Uses up some of a store.
---@param unit string
---@param amount number
---@param memo? string
---@return number
function ledger.use(unit, amount, memo) end

--- Adds to a store.
---@param unit string
---@param amount number
---@param memo? string
---@return number
function ledger.stock(unit, amount, memo) end

--- Moves an amount between any two accounts.
---@param from string
---@param to string
---@param amount number
---@param memo? string
---@param unit? string
---@return number
function ledger.transfer(from, to, amount, memo, unit) end

--- How much cash, or of another unit, the ship has, or one of its other accounts.
---@param unit? string
---@param account? string
---@return number
function ledger.balance(unit, account) end

--- An amount to its unit's decimals.
---@param amount number
---@param unit? string
---@return number
function ledger.round(amount, unit) end

--- An amount in words, such as "Cr1,500".
---@param amount number
---@param unit? string
---@return string
function ledger.show(amount, unit) end

--- Reads an amount as people type it.
---@param text string
---@param unit? string
---@return number
function ledger.parse(text, unit) end

--- The names of the units.
---@return string[]
function ledger.units() end

---@class bills
bills = {}

--- Runs a procedure every so many seconds from now.
---@param name string
---@param every number
---@param procedure string
---@param inputs? Inputs
function bills.start(name, every, procedure, inputs) end

--- Sets when a bill next falls due.
---@param name string
---@param date integer
function bills.move(name, date) end

--- Moves every bill later, or earlier.
---@param seconds number
function bills.postpone(seconds) end

--- Ends a bill.
---@param name string
function bills.stop(name) end

---@class log
log = {}

--- Tells the story. Values fill the text's %s and %d, as in `string.format`.
---@param text string
---@param ... any
function log.say(text, ...) end

--- Something for the game master to rule on.
---@param text string
---@param ... any
function log.note(text, ...) end

--- Something that has gone wrong.
---@param text string
---@param ... any
function log.warn(text, ...) end

--- A note that players do not see until the entry is revealed.
---@param text string
---@param ... any
function log.secret(text, ...) end

--- Shows any values, tables too. `print` is the same.
---@param ... any
function log.show(...) end

---@class run
run = {}

--- Runs another procedure, and returns its result.
---@param procedure string
---@param inputs? Inputs
---@return any
function run.step(procedure, inputs) end

--- Runs a procedure up to `count` times. Fields of each result that name inputs are carried into
--- the next run, and `done = true` ends it. Returns the last result, or with no runs the inputs.
---@param count number
---@param procedure string
---@param inputs? Inputs
---@return any
function run.times(count, procedure, inputs) end

--- Runs a procedure that cannot change this run's result, time or ledger. Odds skip it.
---@param procedure string
---@param inputs? Inputs
function run.aside(procedure, inputs) end

--- Sets inputs of a procedure wherever it is called, for the rest of this one and all that it calls.
---@param procedure string
---@param inputs Inputs
function run.preset(procedure, inputs) end

--- Whether a procedure has an input of this name.
---@param procedure string
---@param input string
---@return boolean
function run.takes(procedure, input) end

--- Asks the game master, each time that it is called. Odds, and runs with nobody to ask, take the default.
---@param question string
---@param default? boolean|number|string The answer is of the same kind. With none, it is false or the first choice.
---@param choices? (string|number)[]
---@return any
function run.ask(question, default, choices) end

--- The names of the keys of `state`.
---@return string[]
function run.remembered() end

--- Sets a part of `state`, such as "hits.sensors", to typed text, which is read as its declared kind.
---@param figure string
---@param text string
---@return { figure: string, old: any, new: any }
function run.correct(figure, text) end

--- Ends the run with nothing changed, because the rules do not allow it.
---@param reason string
---@param advice? string
---@return any
function run.refuse(reason, advice) end

---@class map
map = {}

--- Whether play has a map.
---@return boolean
function map.loaded() end

--- The first world with the best port.
---@return string?
function map.start() end

--- A place's name without its sector and hex.
---@param place string
---@return string
function map.name(place) end

--- The world at a place, if the map has one there.
---@param place string
---@return World?
function map.world(place) end

--- Whether a place lies in a sector of the map; nil if the map does not know the place at all.
---@param place string
---@return boolean?
function map.charted(place) end

--- Parsecs between two places; nil unless the map knows both.
---@param from string
---@param to string
---@return integer?
function map.distance(from, to) end

--- The place some parsecs away towards a hex side, 1 to 6 clockwise from the top.
---@param place string
---@param direction integer
---@param parsecs integer
---@return string?
function map.offset(place, direction, parsecs) end

--- The other worlds within some parsecs, nearest first.
---@param place string
---@param parsecs integer
---@return World[]
function map.near(place, parsecs) end

---@class Rulings
---@field dice? string|table<string, string> Faces in order, or by label.
---@field modifiers? table<string, integer>
---@field rows? table<string, string|integer>
---@field answers? any[] To its questions, in order.
---@field seed? integer

---@class Ran
---@field result any
---@field elapsed integer Seconds outside.
---@field aboard integer Seconds aboard.
---@field date string
---@field text string The working.
---@field state table<string, any>
---@field stores table<string, number>

--- In a pack's tests only. Each test starts with a new sample ship.
---@class test
test = {}

--- Starts again, with figures such as ["ship.jump"] or ["state.hits"], inputs of `new` such as cash, or map = "sample".
---@param setup Inputs
function test.start(setup) end

--- Plays a procedure, and the bills that follow.
---@param procedure string
---@param inputs? Inputs
---@param rulings? Rulings
---@return Ran
function test.run(procedure, inputs, rulings) end

--- Fails unless the procedure is refused, and returns the reason.
---@param procedure string
---@param inputs? Inputs
---@param rulings? Rulings
---@return string
function test.refused(procedure, inputs, rulings) end

--- The exact chance of a condition such as "outcome=lost" or "level>=3".
---@param procedure string
---@param inputs Inputs
---@param condition string
---@return number
function test.chance(procedure, inputs, condition) end

--- The exact mean of a field.
---@param procedure string
---@param inputs Inputs
---@param field string
---@return number
function test.mean(procedure, inputs, field) end

--- Fails unless two values, or tables, are the same. Numbers may differ in the ninth place.
---@param actual any
---@param expected any
function test.equal(actual, expected) end

--- Fails unless the text has the part in it.
---@param text string
---@param part string
function test.contains(text, part) end
