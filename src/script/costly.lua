-- Luau cannot be stopped inside its own functions, and a few of them can take hours over a few megabytes. These
-- stand in for them, and first count the work that they may do.
local charge, find, split, sort, move = ...

--- With a shorter text to look for, a search takes no longer than reading through.
local LONGEST_CHEAP = 64
--- How many bytes are compared in the time of one step of a script.
local BYTES_PER_STEP = 256

---@param text any
---@param wanted any
local function charge_for_search(text, wanted)
  if type(text) == "string" and type(wanted) == "string" and #wanted > LONGEST_CHEAP then
    charge(math.max(0, #text - #wanted) * #wanted / BYTES_PER_STEP)
  end
end

---@param text string
---@param wanted string
---@param ... any
---@return any ...
local function charged_find(text, wanted, ...)
  charge_for_search(text, wanted)
  return find(text, wanted, ...)
end

---@param text string
---@param separator string?
---@return string[]
local function charged_split(text, separator)
  charge_for_search(text, separator)
  return split(text, separator)
end

---@param list any[]
---@param before function?
local function charged_sort(list, before)
  if type(list) == "table" then
    local bytes = 0
    for _, item in ipairs(list) do
      bytes = bytes + (type(item) == "string" and #item or 0)
    end
    if bytes > BYTES_PER_STEP then
      charge(bytes * math.log(#list) / math.log(2) / BYTES_PER_STEP)
    end
  end
  sort(list, before)
end

---@param from table
---@param first integer
---@param last integer
---@param ... any
---@return table
local function charged_move(from, first, last, ...)
  charge((tonumber(last) or 0) - (tonumber(first) or 0))
  return move(from, first, last, ...)
end

return charged_find, charged_split, charged_sort, charged_move
