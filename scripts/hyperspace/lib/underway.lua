-- A jump in progress, which can stop on any day and go on later.
local hyperfuel = require("lib.hyperfuel")

local underway = {}

---@class Transit
---@field band string The row that was rolled.
---@field kind string The course, from courses.ron.
---@field misfire string?
---@field navigator string?
---@field from string
---@field to string?
---@field hexes number The length of this jump.
---@field beyond number Hexes left after it, in a chain.
---@field outside number Seconds that it takes in real space.
---@field days number Days that it takes aboard.
---@field day number Days gone.
---@field met boolean Whether there has been an encounter.

---@type Input
underway.stop = {
  name = "stop",
  choices = { "arrival", "encounter", "day" },
  about = "Play on to the arrival, to the next encounter, or for one day.",
  default = "arrival",
}

---@type Input
underway.stop_day = {
  name = "stop_day",
  type = "number",
  min = 0,
  about = "Stop when this many days have passed aboard.",
  optional = true,
}

--- The fuel that a jump has burnt by some day.
---@param transit Transit
---@param day number
---@return number
function underway.burnt(transit, day)
  return hyperfuel.round(transit.hexes * day / data.courses.week)
end

--- Moves both clocks, and burns fuel, as far as a day of the jump.
---@param transit Transit
---@param day number
local function advance(transit, day)
  local aboard = time.seconds(day - transit.day, "days")
  local outside = transit.days == 0 and transit.outside
    or math.floor(transit.outside * day / transit.days) - math.floor(transit.outside * transit.day / transit.days)
  if aboard == outside and aboard > 0 then
    time.pass(aboard, "seconds", "hyperspace")
  elseif aboard ~= outside then
    time.pass(aboard, "seconds", "hyperspace", "aboard")
    time.pass(outside, "seconds", "meanwhile", "outside")
  end
  ledger.use("hyperfuel", underway.burnt(transit, day) - underway.burnt(transit, transit.day), "jump fuel")
  transit.day = day
end

--- Plays days of a jump. Returns whether it stopped before coming out.
---@param transit Transit
---@param stop string
---@param stop_day number?
---@return boolean stopped
function underway.play(transit, stop, stop_day)
  if stop_day and stop_day < transit.day then
    run.refuse("the jump is already at day " .. transit.day, "give a later day")
  end
  local last = math.min(transit.days, stop_day or math.huge, stop == "day" and math.floor(transit.day) + 1 or math.huge)
  local days = {
    first = math.ceil(transit.day) + 1,
    last = math.ceil(last),
    days = transit.days,
    dangerous = transit.misfire == "dangerous journey",
    met = transit.met,
    halt = stop == "encounter",
  }
  local halted = nil
  if stop == "arrival" and not stop_day then
    -- Nothing that happens on these days can stop the ship, so odds may skip them.
    run.aside("days_aboard", days)
  else
    local played = run.step("days_aboard", days)
    transit.met, halted = played.met, played.halted
  end
  advance(transit, math.min(last, halted or last))
  return halted ~= nil or last < transit.days
end

--- Records the end of a jump, some or all of whose hexes were flown.
---@param hexes number
function underway.finish(hexes)
  state.odometer = { hexes = hyperfuel.round(state.odometer.hexes + hexes), jumps = state.odometer.jumps + 1 }
  state.transit = nil
end

--- Plays a jump from its entry, or from where it was stopped, and returns the result of `jump`.
---@param transit Transit
---@param input table
---@return table
function underway.go_on(transit, input)
  local result = { band = transit.band, misfire = transit.misfire, arrived = false, outcome = "under way" }
  if underway.play(transit, input.stop, input.stop_day) then
    state.transit = transit
    log.say("Day %s of %s in hyperspace. `resume` goes on, and `drop_out` ends the jump.", transit.day, transit.days)
    return result
  end
  underway.finish(transit.hexes)
  result.arrived = run.step("emerge", {
    to = transit.to,
    beyond = transit.beyond,
    band = transit.band,
    kind = transit.kind,
    astray = transit.misfire == "wrong system",
    navigator = transit.navigator,
  }).arrived
  result.outcome = transit.misfire and "fumble" or result.arrived and "arrived" or "part way"
  return result
end

return underway
