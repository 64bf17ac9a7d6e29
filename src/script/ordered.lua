-- Luau goes through a table in an order that can depend on where things lie in memory, which is a chance that no
-- tape records. That is so for any table that has ever had a table for a key, and there is no telling which have.
-- These stand in for `pairs` and `next`, and go through every table in the order of its keys.
local raw_next, sort, by_contents = ...

---@param subject any
local function refuse(subject)
  error("attempt to iterate over a " .. type(subject) .. " value", 3)
end

---@param subject table
---@param also any? A key to count in, though it may have been removed.
---@return any[]
local function keys_in_order(subject, also)
  local keys, count = { also }, also == nil and 0 or 1
  local all_text = also == nil or type(also) == "string"
  for key in subject do
    if key ~= also then
      count = count + 1
      keys[count] = key
      all_text = all_text and type(key) == "string"
    end
  end
  if count > 1 and all_text then
    sort(keys)
  elseif count > 1 then
    keys = by_contents(keys)
  end
  return keys
end

--- The least key after `previous`, without sorting. That can be done if all are text, or all numbers.
---@param subject table
---@param previous any
---@return boolean could_tell
---@return any key
local function least_key_after(subject, previous)
  local kind = type(previous == nil and raw_next(subject) or previous)
  if kind ~= "string" and kind ~= "number" then
    return false
  end
  local least
  for key in subject do
    if type(key) ~= kind then
      return false
    elseif (previous == nil or key > previous) and (least == nil or key < least) then
      least = key
    end
  end
  return true, least
end

---@param subject table
---@param previous any
---@return any key
---@return any value
local function next_in_order(subject, previous)
  if type(subject) ~= "table" then
    refuse(subject)
  end
  local could_tell, key = least_key_after(subject, previous)
  if not could_tell then
    local keys = keys_in_order(subject, previous)
    key = keys[1]
    for position, candidate in keys do
      if candidate == previous then
        key = keys[position + 1]
      end
    end
  end
  if key == nil then
    return nil
  end
  return key, subject[key]
end

---@param subject table
---@return function
---@return table?
local function pairs_in_order(subject)
  if type(subject) ~= "table" then
    refuse(subject)
  end
  -- Luau's own order will do for a list, or for one key.
  local count, is_a_list = 0, true
  for key in subject do
    count = count + 1
    is_a_list = is_a_list and key == count
    if count > 1 and not is_a_list then
      break
    end
  end
  if is_a_list or count == 1 then
    return raw_next, subject
  end
  local keys, position = keys_in_order(subject), 0
  return function()
    repeat
      position = position + 1
      local key = keys[position]
      if key ~= nil and subject[key] ~= nil then
        return key, subject[key]
      end
    until key == nil
    return nil
  end
end

--- Stands round what follows `in`, in a `for` that uses neither `pairs` nor `ipairs`.
---@param first any
---@param ... any
---@return any ...
local function in_order(first, ...)
  if type(first) == "table" then
    return pairs_in_order(first)
  elseif first == next_in_order and select("#", ...) == 1 then
    return pairs_in_order(...)
  end
  return first, ...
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
