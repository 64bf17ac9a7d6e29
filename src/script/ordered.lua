-- Luau goes through keys that are tables in the order of their addresses, which is a chance that no tape
-- records. These stand in for `pairs` and `next`, and go through such keys in the order of their contents.
local raw_next, weak_table, sorted_keys = ...

local HAS_ADDRESS = { table = true, ["function"] = true, userdata = true }

--- For each table that `next` is going through in sorted order: its keys, and where each stands among them.
---@type table<table, { keys: any[], positions: table<any, integer> }>
local orders = weak_table

---@param subject any
---@return boolean
local function needs_sorting(subject)
  if type(subject) ~= "table" then
    error("attempt to iterate over a " .. type(subject) .. " value", 3)
  end
  for key in subject do
    if HAS_ADDRESS[type(key)] then
      return true
    end
  end
  return false
end

---@param subject table
---@param previous any
---@return any key
---@return any value
local function next_in_order(subject, previous)
  if previous == nil then
    local order = nil
    if needs_sorting(subject) then
      order = { keys = sorted_keys(subject), positions = {} }
      for position, key in order.keys do
        order.positions[key] = position
      end
    end
    orders[subject] = order
  end
  local order = orders[subject]
  if not order then
    return raw_next(subject, previous)
  end
  for position = (order.positions[previous] or 0) + 1, #order.keys do
    local key = order.keys[position]
    if subject[key] ~= nil then
      return key, subject[key]
    end
  end
  return nil
end

---@param subject table
---@return function
---@return table?
local function pairs_in_order(subject)
  if not needs_sorting(subject) then
    return raw_next, subject
  end
  local keys, position = sorted_keys(subject), 0
  return function()
    repeat
      position = position + 1
    until keys[position] == nil or subject[keys[position]] ~= nil
    local key = keys[position]
    return key, subject[key]
  end
end

--- Stands round what follows `in`, in a `for` that uses neither `pairs` nor `ipairs`.
---@param subject any
---@param ... any
---@return any ...
local function in_order(subject, ...)
  if type(subject) == "table" then
    return pairs_in_order(subject)
  end
  return subject, ...
end

---@param subject table
---@param visit fun(key: any, value: any): any
---@return any
local function foreach(subject, visit)
  for key, value in pairs_in_order(subject) do
    local found = visit(key, value)
    if found ~= nil then
      return found
    end
  end
  return nil
end

return pairs_in_order, next_in_order, in_order, foreach
