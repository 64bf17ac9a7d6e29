-- What a script's loops call, once `lua/loops.rs` has made the body of each into a function for one round.
-- Each driver returns false, or a list of the values that a `return` in the body gave.
local is_merged, merge, leave, raw_next = ...

local loops = { AGAIN = {}, DONE = {} }

---@param ... any
---@return table
local function listed(...)
  return { count = select("#", ...), ... }
end

--- Given all that a round returned.
---@param ... any
---@return boolean|table ended true to go on, false at the end of the loop, or what the body returned
local function ending(...)
  local first = ...
  if first == loops.AGAIN or first == loops.DONE then
    return first == loops.AGAIN
  end
  return listed(...)
end
-- The host takes all that is in `loops` to be fixed.
loops.ending, loops.listed = ending, listed

---@param returned table
---@return any ...
function loops.unpack(returned)
  return unpack(returned, 1, returned.count)
end

---@param ... any
---@return boolean
function loops.are_whole(...)
  for index = 1, select("#", ...) do
    local count = select(index, ...)
    if type(count) ~= "number" or count % 1 ~= 0 or math.abs(count) > 1e15 then
      return false
    end
  end
  return true
end

--- Runs a loop that is not merged.
---@param step fun(): boolean|table
---@param most_rounds number
---@return boolean|table
local function plainly(step, most_rounds)
  ---@type boolean|table
  local ended = true
  local rounds = 0
  while ended == true and rounds < most_rounds do
    ended = step()
    rounds = rounds + 1
  end
  leave()
  return ended ~= true and ended
end

--- `while` and `repeat`, and a `for` that only counts its rounds.
---@param script integer
---@param at integer
---@param swap_counts function?
---@param round function
---@param most_rounds number?
---@return boolean|table
function loops.repeating(script, at, swap_counts, round, most_rounds)
  local function step()
    return ending(round())
  end
  if is_merged(script, at) then
    return merge(script, at, swap_counts, step, round, most_rounds or math.huge)
  end
  return plainly(step, most_rounds or math.huge)
end

--- The body of a function.
---@param script integer
---@param at integer
---@param round function
---@return boolean|table
function loops.once(script, at, round)
  local function step()
    return ending(round())
  end
  if is_merged(script, at) then
    return merge(script, at, nil, step, round, nil)
  end
  return plainly(step, 1)
end

--- `for counter = first, last, by`. If the body never looks at the counter, all its rounds are alike.
---@param script integer
---@param at integer
---@param swap_counts function?
---@param uses_counter boolean
---@param first number
---@param last number
---@param by number
---@param round function
---@return boolean|table
function loops.counting(script, at, swap_counts, uses_counter, first, last, by, round)
  -- A real loop gives Lua's own error for bounds that are not numbers.
  for _ = first, last, by do -- luacheck: ignore 512
    break
  end
  first, last, by = first + 0, last + 0, by + 0
  local most_rounds = math.huge
  if first % 1 == 0 and by % 1 == 0 and by ~= 0 then
    most_rounds = math.floor((last - first) / by) + 1
    if not uses_counter then
      return loops.repeating(script, at, swap_counts, round, most_rounds)
    end
  end

  ---@type number?
  local counter = first
  local function step()
    local is_within = (by > 0 and counter <= last) or (by <= 0 and counter >= last)
    local ended = is_within and ending(round(counter))
    -- Forgetting where it stopped lets more runs merge.
    counter = ended == true and counter + by or nil
    return ended
  end
  if is_merged(script, at) then
    return merge(script, at, swap_counts, step, round, most_rounds + 1)
  end
  return plainly(step, math.huge)
end

--- `for … in advance, subject, key`.
---@param script integer
---@param at integer
---@param swap_counts function?
---@param advance function
---@param subject any
---@param key any
---@return fun(round: function): boolean|table
function loops.each(script, at, swap_counts, advance, subject, key)
  return function(round)
    local function step()
      local values = listed(advance(subject, key))
      local ended = values[1] ~= nil and ending(round(unpack(values, 1, values.count)))
      key = nil
      if ended == true then
        key = values[1]
      end
      return ended
    end
    if not is_merged(script, at) then
      return plainly(step, math.huge)
    end
    -- Lua's own order may differ in a table that has been put back as it was.
    advance = advance == raw_next and next or advance
    return merge(script, at, swap_counts, step, round, math.huge)
  end
end

return loops
